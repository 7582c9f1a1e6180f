"""Plumbing that knows nothing of spades."""
