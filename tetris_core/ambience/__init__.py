"""The music, landscapes, skins and vibrations, as data for the window and the pages alike."""
