"""Today's challenge: the same pieces for everyone, and one try that counts."""
