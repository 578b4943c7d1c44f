"""The month's end: billing, the books and Tally, in the order in which they are done."""
