"""Sockets and the clock: the I/O that drives the `session.hub` and the `web.site`."""
