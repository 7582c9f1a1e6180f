"""Thin functions, by audience."""
