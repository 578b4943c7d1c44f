"""From what is written on a score sheet to points and payments."""
