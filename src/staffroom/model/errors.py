"""Errors that are written for the person at the keyboard."""


class StaffroomError(Exception):
    """Stops a command. The message names the cause and the next step."""


class Held(Exception):
    """One submission cannot be scored fairly. Its message is the one for staff.

    `private` keeps the cause from the student, where it tells of a test.
    """

    def __init__(self, cause: str, for_staff: str, for_student: str, private: bool = False) -> None:
        super().__init__(cause, for_staff, for_student, private)
        self._message = f"{cause}. {for_staff}"
        self.advice = for_student if private else f"{cause[:1].upper()}{cause[1:]}. {for_student}"

    def __str__(self) -> str:
        return self._message


class Refused(Exception):
    """The gate stops a release. Each fault names its cell or file."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(*faults)
        self.faults = faults
