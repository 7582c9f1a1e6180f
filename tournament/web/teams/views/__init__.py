"""Getting teams in: the Teams page, rosters, seeds and the public sign-up."""
