"""Signing in, and the staff's accounts."""
