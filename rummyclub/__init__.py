"""Rummy Club: seating, scores, rulings and accounts for a club's card room."""
