"""The organiser's API: JSON over HTTP, for whoever shows the admin key. See docs/api.md."""
