"""One layout for each report."""
