"""The Phones page, and the server that it switches on."""
