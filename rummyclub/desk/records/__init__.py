"""The audit trail, verifying, backups and restoring."""
