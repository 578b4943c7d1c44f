"""Scoring from phones: who a link admits, what its page shows, and what it may send."""
