"""LaTeX as MathML, which browsers set by themselves, so that no macro reaches MathJax."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from html import escape

from latex2mathml.converter import convert

from staffroom.markup.sanitise import sanitise, text_of

_DEFINES = re.compile(r"\\(def|let|(re)?new[a-z]+|Declare\w+)\b(?<!newline)")
_NOT_SHOWN = re.compile(
    r"""\\begin\{array\}\{[lcr| ]*\} | \\\\\[[\d.]+\w\w\]
    | \\(begin|end|color|textcolor|[hv]space|label)\{[\w*#.: -]*\} | \\[a-zA-Z]+ | \\\|""",
    re.VERBOSE,
)


def _signs(text: str) -> Counter[str]:
    plain = unicodedata.normalize("NFKD", text).replace("−", "-").replace("∗", "*")
    return Counter(re.findall(r"[^\W_]|[-+*/=<>%!?#@,;]", plain))


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> str | None:
    """None if it cannot be converted, or if any of it would go missing."""
    if _DEFINES.search(latex):  # may expand without end
        return None
    source = re.sub(r"\\(begin|end)\{(equation|displaymath)\*?\}", "", latex)
    source = re.sub(r"(\\(?:begin|end))\{(aligned|align|eqnarray\*?)\}", r"\1{align*}", source)
    source = re.sub(r"(?<!\\)%", r"\\%", source)  # meant as per cent, not as a comment
    try:
        converted = convert(source, display="block" if display else "inline")
    except Exception:  # its errors share no base class
        return None
    converted = converted.replace("<math", f'<math alttext="{escape(latex)}"', 1)
    converted = sanitise(converted, lambda address: None)
    typed = re.sub(r"\\[,;!>]", "", _NOT_SHOWN.sub("", latex))
    return None if _signs(typed) - _signs(text_of(converted)) else converted
