"""From bytes to requests: connections, the greeting, names and dispatch. No I/O."""
