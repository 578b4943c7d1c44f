"""Whole paise: reading and writing amounts, accounts, and the fewest payments."""
