"""Set-up, staff, the rule book and house values."""
