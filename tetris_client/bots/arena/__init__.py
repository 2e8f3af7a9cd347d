"""Contests between bots, and the ratings that come of them."""
