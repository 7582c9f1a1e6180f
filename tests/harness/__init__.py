"""Servers and browsers for tests and benchmarks. Everything here binds and talks to loopback only."""
