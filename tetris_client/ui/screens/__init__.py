"""The screens of live play, from the start screen to the results."""
