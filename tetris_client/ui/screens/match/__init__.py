"""The screens of a live match and its results."""
