"""Announcing the server on its networks by multicast DNS."""
