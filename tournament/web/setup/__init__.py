"""Making an event and changing its settings."""
