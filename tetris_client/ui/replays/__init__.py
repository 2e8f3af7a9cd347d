"""The parts of the replay viewer and the replay browser."""
