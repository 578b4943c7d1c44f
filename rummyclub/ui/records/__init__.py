"""The audit trail, checks, backups and desks."""
