"""The door, seats and sittings, undo, and the club day."""
