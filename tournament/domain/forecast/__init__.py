"""When the night will end. Pure: every time here is in minutes from the moment that the forecast starts."""
