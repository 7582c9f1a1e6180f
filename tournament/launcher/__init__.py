"""The app: a small window that runs the server, for a host who has no terminal."""
