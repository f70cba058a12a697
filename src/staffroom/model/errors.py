"""Errors that are written for the person at the keyboard."""


class StaffroomError(Exception):
    """Stops a command. The message names the cause and the next step."""


class Held(Exception):
    """One submission cannot be scored fairly. The message names the cause and the remedy."""


class Refused(Exception):
    """The gate stops a release. Each fault names its cell or file."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(*faults)
        self.faults = faults
