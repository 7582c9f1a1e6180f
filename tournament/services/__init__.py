"""Every write: lock, check, write, log."""
