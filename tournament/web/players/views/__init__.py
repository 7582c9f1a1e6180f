"""The views of the players' pages."""
