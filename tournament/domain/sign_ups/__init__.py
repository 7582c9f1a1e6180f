"""Sign-ups that were taken on another computer, and how they join the event here."""
