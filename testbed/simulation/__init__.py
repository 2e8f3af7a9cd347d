"""Matches and evenings under random faults, made from a seed."""
