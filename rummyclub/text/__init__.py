"""What a user reads: messages, and how dates, times and amounts are written."""
