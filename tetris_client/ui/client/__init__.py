"""What the screens ask of a server. Nothing here knows which screen is showing."""
