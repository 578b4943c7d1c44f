"""A photograph to cards and their groups. It imports nothing until a picture is to be read."""
