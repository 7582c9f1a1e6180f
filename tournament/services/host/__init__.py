"""Writes to the laptop or server as a whole."""
