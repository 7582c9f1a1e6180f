"""The Money pages, for directors."""
