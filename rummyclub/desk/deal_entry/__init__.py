"""The deal being entered, before it is saved: drafts, previews, rulings and declarations."""
