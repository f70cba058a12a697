"""The ways a check can end short of passing.

nbgrader gives full marks to any test cell that does not raise, so both are exceptions.
"""


class Unfinished(Exception):
    """Shown by Jupyter as its message alone, with no traceback."""

    symbol = ""

    def _render_traceback_(self) -> list[str]:
        return [f"{self.symbol} {self}"]


class NotAttempted(Unfinished):
    """The exercise is still as it was handed out."""

    symbol = "○"


class CheckFailed(Unfinished):
    """The answer is wrong. `seen` says how, and `hint` names the mistake.

    Failing that, `slip` is what the values alone suggest, and `wanted` states
    the requirement. A `secondary` failure leaves all three to an earlier one.
    """

    symbol = "✗"

    def __init__(self, seen: str, hint: str = "", slip: str = "") -> None:
        super().__init__(seen)
        self.seen = seen
        self.hint = hint
        self.slip = slip
        self.wanted = ""
        self.secondary = False
        self.exercise = ""
        self.given = ""

    def __str__(self) -> str:
        advice = f"{self.slip} {self.wanted}".strip() if self.hint in ("", self.slip) else self.hint
        parts = [
            self.exercise and f"`{self.exercise}`:",
            f"{self.seen.rstrip('.')}.",
            "Start with what the earlier check says." if self.secondary else advice,
            self.given and f"(Input: {self.given}.)",
        ]
        return " ".join(part for part in parts if part)
