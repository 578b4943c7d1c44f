"""What every subject stands on: the club, a caller, a transaction, a view, settings and people."""
