"""A layout and its rows to PDF."""
