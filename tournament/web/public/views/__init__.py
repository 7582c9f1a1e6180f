"""Pages that need no account. They set no cookie, and show only what has been published."""
