"""The host's pages, and signing in."""
