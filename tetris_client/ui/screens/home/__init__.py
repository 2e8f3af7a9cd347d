"""The screens outside a room: the start, the lobby, rankings and settings."""
