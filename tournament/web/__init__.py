"""HTTP, with one folder for each audience."""
