"""The running process: the ASGI front, `serve`, and the periodic jobs."""
