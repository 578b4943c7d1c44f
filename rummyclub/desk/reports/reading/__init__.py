"""Reading the ledgers and the sheets, for any report."""
