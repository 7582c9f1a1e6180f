"""What `serve` does: readying the database, taking a port, and running until it is stopped."""
