"""The pages that run an event."""
