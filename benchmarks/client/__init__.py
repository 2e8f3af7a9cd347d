"""Benchmarks of the window and the pages."""
