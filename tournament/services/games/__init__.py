"""Writes to a game: its score sheet, clock and result."""
