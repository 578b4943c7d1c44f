"""The pages for phones: a second face of the desk, beside the window."""
