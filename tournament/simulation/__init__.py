"""Whole events played by made-up teams, through the real services."""
