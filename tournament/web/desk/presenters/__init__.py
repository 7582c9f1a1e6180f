"""Rows into what the desk's pages show."""
