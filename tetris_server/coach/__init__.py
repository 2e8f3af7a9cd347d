"""The coach on the server: reviews of replays, and the puzzles that are made from them."""
