"""The front page, players' phones and the projector."""
