"""The lesson, practice and take-over, which the server runs for browsers."""
