"""Errors that are written for the person at the keyboard."""


class StaffroomError(Exception):
    """Stops a command. The message names the cause and the next step."""


class Held(Exception):
    """One submission cannot be scored fairly. The message names the cause and the remedy."""
