"""The desktop app: a folder for each screen, shared widgets and the theme."""
