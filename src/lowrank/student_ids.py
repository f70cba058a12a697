"""The id that a student types into a notebook."""

import numbers
import unicodedata

STUDENT_ID = "student_id"  # the variable, and the grade id of its cell


def plain_id(typed: object) -> str:
    """An id without its letter case and spaces, or "" if none was typed."""
    if isinstance(typed, numbers.Real):
        whole = isinstance(typed, numbers.Integral) or float(typed).is_integer()
        typed = str(int(typed) if whole else float(typed))  # type: ignore[call-overload]
    if not isinstance(typed, str):
        return ""
    folded = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(c for c in folded if c.isprintable() and c != " ").strip(".")
