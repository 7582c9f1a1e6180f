"""Reads: rows into the values that pure code and pages use."""
