"""Wells, their panels and their effects, for live matches and replays alike."""
