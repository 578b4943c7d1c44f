"""The roster, merging duplicates, and a member's history."""
