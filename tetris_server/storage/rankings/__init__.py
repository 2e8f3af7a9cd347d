"""What a result does to the bests and the ratings."""
