"""Writes that come from a table's device, and the conflicts that they leave."""
