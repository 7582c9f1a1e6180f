"""The read-only JSON API. It shows what the public pages show, and nothing more."""
