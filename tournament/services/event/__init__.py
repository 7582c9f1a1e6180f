"""Writes to an event as a whole: its settings, staff and screens."""
