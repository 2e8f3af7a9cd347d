"""One match: its clock, its inputs, its viewers and whether it counts. No I/O."""
