"""Measurements of speed, memory and lag. `python -m benchmarks` runs them all."""
