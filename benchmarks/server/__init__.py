"""Benchmarks of the server and its engine."""
