"""Making an event, and its Rules and settings pages."""
