"""The club day: closing it, counting again, reopening it, and wrong clocks."""
