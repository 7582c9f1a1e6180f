"""The device's routes, and starting a casual game."""
