"""The game window, the replay tool and everything else that runs on a player's machine."""
