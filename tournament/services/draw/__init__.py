"""Writes that decide who plays whom, and where."""
