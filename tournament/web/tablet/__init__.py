"""What a table's device talks to."""
