"""Speed, through real HTTP on loopback with durable commits. docs/figures.md has the method."""
