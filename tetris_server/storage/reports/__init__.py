"""The organiser's reports on stored results: pages, points and CSV."""
