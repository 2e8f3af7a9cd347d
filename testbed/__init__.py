"""What tests and benchmarks both run on: a simulated network, real commands and a browser."""
