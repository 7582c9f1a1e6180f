"""The ASGI application in front of Django: it holds what is slow or many, so that no thread has to."""
