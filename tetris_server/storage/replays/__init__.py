"""The replay files, and the table that lists them."""
