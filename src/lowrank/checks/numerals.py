"""Numbers as they are written on paper. practice.js reads the same forms."""

import ast
import math
import re
import unicodedata
from contextlib import suppress

_DECIMAL = r"\d+\.?\d*(?:e[+-]?\d+)?|\.\d+"
_TERM = re.compile(rf"([+-]?)({_DECIMAL})?(?:\*?√({_DECIMAL}))?")
_IN_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_POWER_OR_MIXED_FRACTION = re.compile(r"[²³]|\d,?\s+\d|\d[¼-¾⅐-⅞]")
_SIGNS = str.maketrans("−–⁄÷", "--//")
_LONGEST = 100


def readings(typed: str) -> set[float]:
    """What the text may mean: nothing, one number, or two for such as 1,414."""
    if len(typed) > _LONGEST or _POWER_OR_MIXED_FRACTION.search(typed):
        return set()
    text = unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS)
    text = re.sub(r"(?:sqrt|√)\s*\(([\d.,\s]+)\)", r"√\1", text).replace("sqrt", "√")
    text = "".join(text.split())
    spellings = [text.replace(",", ".")]
    if _IN_THOUSANDS.fullmatch(text):
        spellings.append(text.replace(",", ""))
    return set(filter(math.isfinite, map(_quotient, spellings)))


def _quotient(text: str) -> float:
    top, slash, bottom = text.partition("/")
    return _term(top) / (_term(bottom) or math.nan) if slash else _term(top)


def _term(text: str) -> float:
    sign, factor, root = found.groups() if (found := _TERM.fullmatch(text)) else ("", "", "")
    if not (factor or root):
        return math.nan
    return float(f"{sign}{factor or 1}") * math.sqrt(float(root or 1))


def assigned_to(name: str, code: str) -> set[str]:
    """What stands after each `name =`, whether or not it is valid Python."""
    line = rf"(?:^|;)[ \t]*{re.escape(name)}[ \t]*=([^#;\n]*)"
    return {text.strip() for text in re.findall(line, code, re.MULTILINE)}


def spelling_of(parts: tuple[object, ...], name: str, code: str) -> str:
    """How a tuple was typed, or "" if that is not sure. Python makes (0, 5) of -0,5 and 0,5."""
    texts = [text for text in assigned_to(name, code) if "," in text]
    with suppress(ValueError, SyntaxError):
        if len(texts) == 1 and readings(texts[0]) and parts == ast.literal_eval(texts[0]):
            return texts[0]
    return ""
