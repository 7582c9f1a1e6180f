"""What stands between a posted form and its view, so that no form undoes what it did not show."""
