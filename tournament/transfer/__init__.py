"""Taking an event out as a file or as spreadsheets, and loading one back."""
