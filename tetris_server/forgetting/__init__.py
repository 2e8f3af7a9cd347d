"""Removing all that names a player from the server and its folder."""
