"""Put a draw's values into a template's text, as LaTeX."""

import inspect
import numbers
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import jinja2
import numpy as np

_DIGITS = 6  # significant, of a float


def _is_array(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def latex(value: Any) -> str:
    """A vector is written as (1, 2), and a list of rows as a matrix."""
    if isinstance(value, str | jinja2.Undefined):
        return str(value)
    if _is_array(value) and len(value) and _is_array(value[0]):
        rows = r" \\ ".join(" & ".join(map(_entry, row)) for row in value)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if _is_array(value):
        entries = ", ".join(_signed(latex(entry)) for entry in value)
        return rf"\left({entries}\right)" if "frac" in entries else f"({entries})"
    if isinstance(value, Fraction) and value.denominator > 1:
        sign = "-" if value < 0 else ""
        return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    if isinstance(value, numbers.Rational):
        return str(value.numerator)
    return np.format_float_positional(value + 0.0, _DIGITS, fractional=False, trim="-")


def _entry(value: Any) -> str:
    """Stacked fractions would crowd a matrix's rows."""
    return _signed(str(value) if isinstance(value, Fraction) else latex(value))


def _signed(text: str) -> str:
    """A bare minus would be spaced as a subtraction."""
    return f"{{{text}}}" if text.startswith("-") else text


def listed(values: Any) -> str:
    """Widely spaced, so that no comma is taken for a decimal point."""
    return r",\; ".join(_signed(latex(value)) for value in values)


def bracket(value: Any) -> str:
    """Safe after a sign or before a power."""
    text = latex(value)
    if "frac" in text:
        return rf"\left({text}\right)"
    return f"({text})" if text.startswith("-") else text


# LaTeX is full of braces, so none of Jinja's usual marks will do.
_JINJA = jinja2.Environment(
    *("<%", "%>", "<<", ">>", "<#", "#>"), undefined=jinja2.StrictUndefined, finalize=latex
)
_JINJA.filters |= {"bracket": bracket, "listed": listed}
_SHOWN = re.compile(r"<<\s*(\w+)\s*(?:\|\s*(?:bracket|listed)\s*)?>>")


@lru_cache(maxsize=4096)
def _compiled(text: str) -> jinja2.Template:
    # Jinja would take the minus of <<-x>> as an order to strip spaces.
    return _JINJA.from_string(inspect.cleandoc(text).replace("<<-", "<< -"))


def fill(text: str, values: Mapping[str, Any]) -> str:
    return _compiled(text).render(values)


def names_shown(text: str) -> set[str]:
    """Those whose values the text prints whole."""
    return set(_SHOWN.findall(text))


def as_read(value: Any) -> Any:
    """What a reader takes from the printed value: text, a whole number, a float or an array."""
    if _is_array(value):
        entries = np.array([as_read(each) for each in value])
        return entries if entries.dtype.kind == "U" else entries.astype(float)
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    return float(value if isinstance(value, Fraction) else latex(value))
