"""What staff do and ask. Each change is one use case in one transaction."""
