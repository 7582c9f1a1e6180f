"""Players: matching them, their pages, substitutes and erasure."""
