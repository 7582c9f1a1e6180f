"""Building the app for Windows, macOS and Linux. docs/releasing.md describes it."""
