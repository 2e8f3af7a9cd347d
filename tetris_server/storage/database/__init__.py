"""The SQLite database: its file, its tables and their migrations."""
