"""Where players meet: the lobby, rooms and solo games. No I/O."""
