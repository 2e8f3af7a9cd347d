"""Crowds, games and histories that benchmarks run on."""
