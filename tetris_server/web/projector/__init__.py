"""The projector's page, and what it needs to know beyond the protocol."""
