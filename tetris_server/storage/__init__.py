"""The database, the replay files, and the threads that wait for the disk."""
