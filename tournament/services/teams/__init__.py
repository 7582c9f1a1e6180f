"""Writes to the list of teams."""
