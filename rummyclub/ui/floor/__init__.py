"""The Floor screen: the door, the tables and the queue."""
