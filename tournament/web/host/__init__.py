"""Accounts, backups and the network."""
