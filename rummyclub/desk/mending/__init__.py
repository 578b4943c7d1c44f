"""Putting slips right: undo, and amending what can no longer simply be undone."""
