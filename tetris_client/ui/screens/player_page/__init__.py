"""A player's page: their stars, bests, speed, ratings, rivals and games."""
