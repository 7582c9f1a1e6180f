"""Seasons: the pages of whoever runs one, and its public table."""
