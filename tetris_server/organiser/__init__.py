"""What the organiser can see and do, for the API to call. No I/O."""
