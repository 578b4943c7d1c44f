"""Score sheets and deals, and a table's own money."""
