"""Running a bot of any kind, offline or on a server."""
