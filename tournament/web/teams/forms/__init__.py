"""Teams, rosters and log filters as people type them."""
