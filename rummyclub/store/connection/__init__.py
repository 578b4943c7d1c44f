"""What keeps a connection safe: locks on a file, a heartbeat to a server, and a failed commit."""
