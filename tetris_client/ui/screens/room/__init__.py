"""The screens of a room and a tournament, between matches."""
