"""What a climb and a boss add to the boards."""
