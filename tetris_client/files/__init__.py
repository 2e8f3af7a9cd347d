"""The client's folders, and the files that it finds and shares there."""
