"""Benchmarks of the bots, the search and the coach."""
