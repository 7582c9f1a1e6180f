"""The Django app that runs a tournament. Internal: docs/architecture.md names what is public."""
