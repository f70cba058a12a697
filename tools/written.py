"""Simulated written answers: the model answer's terms and formulas in stock phrases, with slips."""

import base64
import io
import random
import re

from PIL import Image, ImageDraw

from staffroom.model.master import Cell, Master
from staffroom.release.schemes import guide

_OPENINGS = [
    "",
    "",
    "",
    "I think it goes like this.",
    "**Short version.**",
    "From the plots above:",
]
_CLOSINGS = ["", "", "", "I am not sure about the last part.", "I ran out of time here."]
_BESIDE_THE_POINT = [
    "It is because of overfitting.",
    "The data were not normalised, so the result cannot be trusted.",
    "This follows from $X = U S V^\\top$, since $U$ and $V$ are orthogonal.",
    "The eigenvalues satisfy $\\sum_j \\lambda_j = \\operatorname{tr} C$, and that explains it.",
    "More components are always better, as the error"
    "\n\n$$\\|X - X_k\\|_F^2 = \\sum_{j>k} s_j^2$$\n\n"
    "can only fall.",
    "I checked it in NumPy, and `np.allclose` gave `True`.",
]
_PHRASES = ["It comes down to {}.", "Think of {}.", "The point is {}.", "This is about {}."]
_TERM = re.compile(r"\$\$.+?\$\$|\$.+?\$|(?<![\w`])[a-z]{7,}\b", re.DOTALL)
_WORKINGS = [
    "print(draws.mean())",
    "print(np.percentile(draws, [5, 95]))",
    "print(np.sqrt(np.mean(draws**2)))",
    "fig, ax = plots.figure()\nax.plot(draws.cumsum())\nplots.show(fig, 'A random walk.')",
]
_GIVING_UP = ["I don't know.", "See my code above."]


def _retold(step: str, phrase: str) -> str:
    """None of the step's wording, or the class would seem to have copied the solution."""
    terms = list(dict.fromkeys(_TERM.findall(step)))
    return phrase.format(" and ".join(terms[-3:]) or "the definition")


def written_answer(master: Master, cell: Cell, right: bool, rng: random.Random) -> str:
    """A few are word for word the same, as in a real class."""
    model = guide(master, cell).model.strip() or "It follows from the definition."
    steps = re.split(r"(?<=[^\d][.?!]) +(?=[A-Z])|\n(?=\d+\. )|\n\n", model)
    steps = [_retold(step, _PHRASES[n % len(_PHRASES)]) for n, step in enumerate(steps)]
    if rng.random() < 0.15:
        return " ".join(steps) if right else rng.choice(_GIVING_UP)
    kept = [step for step in steps if rng.random() < (0.75 if right else 0.25)]
    if not (right and kept) or rng.random() < 0.2:
        kept.insert(rng.randint(0, len(kept)), rng.choice(_BESIDE_THE_POINT))
    parts = filter(None, [rng.choice(_OPENINGS), *kept, rng.choice(_CLOSINGS)])
    return ("\n\n" if "\n" in model else rng.choice([" ", " ", "\n\n"])).join(parts)


def working(rng: random.Random) -> str:
    """Code for a cell of free work, as in the project: a number or a figure, about nothing."""
    draws = f"draws = np.random.default_rng({rng.randrange(100)}).normal(size=50)"
    return f"{draws}\n{rng.choice(_WORKINGS)}"


def sketch(rng: random.Random) -> dict[str, str]:
    """A falling curve with its axes, as a notebook's attachment."""
    picture, saved = Image.new("L", (320, 160), "white"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.line([(20, 10), (20, 140), (310, 140)], width=2)
    pen.line([(30 + 27 * n, 135 - 115 * 0.6**n + rng.uniform(-3, 3)) for n in range(11)], width=3)
    picture.save(saved, "PNG")
    return {"image/png": base64.b64encode(saved.getvalue()).decode()}
