"""Getting teams and staff in, and the log."""
