"""Keeping a browser's token when its storage is cleared, or the server's address changes."""
