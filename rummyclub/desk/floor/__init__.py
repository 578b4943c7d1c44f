"""The door, seats and sittings."""
