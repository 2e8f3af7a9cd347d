"""From the bytes of a teacher's list to its pupils. `reader.py` is the way in. Nothing does I/O."""
