"""Fines and cases."""
