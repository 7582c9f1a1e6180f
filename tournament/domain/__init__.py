"""Pure code, with no Django. It is handed the time and the random source."""
