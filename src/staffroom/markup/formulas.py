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
# What the converter does not know, or sets otherwise than LaTeX, and what to give it instead.
_REWRITES = {
    r"\\(begin|end)\{(equation|displaymath)\*?\}|\\(nonumber|notag)\b|\\label\{[^{}]*\}": "",
    r"(\\(?:begin|end))\{(aligned|align|eqnarray\*?|gather(ed|\*)?)\}": r"\1{align*}",
    r"(?<!\\)%": r"\\%",  # meant as per cent, not as a comment
    r"\\tag\s*\{([^{}]*)\}": r"\\qquad\\text{(\1)}\\quad ",
    r"\\tag\*": r"\\qquad\\text",
    r"\\[lr]Vert(?![a-zA-Z])": r"\\|",  # or Chromium drops the bar that bears a subscript
    r"\\[lr]vert(?![a-zA-Z])": "|",
    r"(\\(?:ln|log|exp|sin|cos|tan|det))(?![a-zA-Z])\s*(?=[^\W_]|\\(?!left|[bB]ig)\w)": r"\1\\,",
    r"\\not\s*=": r"\\neq ",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}\\,",
}
_BAR = '<mo stretchy="false">&#x0007C;</mo>'  # LaTeX puts no space around it
_LINE = ">&#x02015;</mo>"  # of \overline and \underline, which few fonts can stretch
# What a browser would leave out, or show as something else. formulas.css draws the rest.
_NOT_DRAWN = re.compile(
    r"""<mi[^>]*>\\[a-zA-Z]  # a command that the converter does not know
    | &\#x029F8;  # the stroke of \not, where no single sign has it
    | <menclose\ (?!notation="box")
    | \ (linebreak|columnlines|rowlines|mathcolor|mathbackground)=
    | \ mathvariant="(double-struck|script|fraktur)""",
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
    source = latex
    for pattern, instead in _REWRITES.items():
        source = re.sub(pattern, instead, source)
    try:
        converted = convert(source, display="block" if display else "inline")
    except Exception:  # its errors share no base class
        return None
    if _NOT_DRAWN.search(converted):
        return None
    converted = converted.replace(_LINE, f' notation="line"{_LINE}')
    converted = converted.replace(_BAR, _BAR.replace("<mo", '<mo lspace="0" rspace="0"'))
    converted = converted.replace("<math", f'<math alttext="{escape(latex)}"', 1)
    converted = sanitise(converted, lambda address: None)
    typed = re.sub(r"\\[,;!>]", "", _NOT_SHOWN.sub("", latex))
    return None if _signs(typed) - _signs(text_of(converted)) else converted
