"""What `make generate` runs. The files that it writes are committed, so installing needs none."""
