"""Generates pictures of cards and trains the reader on them. `docs/reader.md` says how."""
