"""What directors and judges type, checked."""
