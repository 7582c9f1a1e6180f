"""Who is on each team, and who is the same person from one event to the next."""
