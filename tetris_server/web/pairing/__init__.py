"""Pairing a console by a one-time code, so that the admin key need not cross the network."""
