"""Figures for "Words". Each takes the student's function, or its results."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix
from lowrank.checks.outcome import NotAttempted
from lowrank.data.addresses import Addresses

_YEARS = {"xlim": (1783, 2027), "xticks": (1800, 1900, 2000)}


def _name(speeches: Addresses, row: int) -> str:
    return f"{speeches.years[row]} {speeches.presidents[row].split()[-1]}"


def _heaviest(speeches: Addresses, weights: Matrix, count: int) -> list[str]:
    return list(speeches.words[np.argsort(-weights)[:count]])


def _rows(speeches: Addresses, years: Sequence[int]) -> list[int]:
    held = list(speeches.years)
    if absent := [year for year in years if year not in held]:
        raise NotAttempted(f"The table has no address of the year {absent[0]!r}.")
    return [held.index(year) for year in years]


def _columns(speeches: Addresses, words: Sequence[str]) -> list[int]:
    try:
        return [speeches.column(str(word)) for word in words]
    except ValueError as unknown:
        raise NotAttempted(f"{unknown}.") from None


def _choices(typed: Sequence[str] | str, name: str) -> list[str]:
    """A student's list as text for a menu. One item without its brackets is a list too."""
    choices = list(dict.fromkeys(map(str, np.array(typed, object).ravel())))
    if not choices:
        raise NotAttempted(f"The list is empty: put a {name} in it, between quotes.")
    return choices


def query_words(speeches: Addresses, text: str) -> tuple[list[str], list[str]]:
    """The words of `text` that tf-idf gives a weight, and why each other one is left out."""
    usable, reasons = [], []
    for word in re.findall(r"\w+", re.sub(r"['’]\w*", "", text.lower())):
        if word not in speeches.words:
            reasons.append(f"“{word}” is not among our {len(speeches.words):,} words")
        elif speeches.counts[:, [speeches.column(word)]].nnz == len(speeches.years):
            reasons.append(f"“{word}” is in every address, so its weight is 0")
        else:
            usable.append(word)
    return usable, list(dict.fromkeys(reasons))


def table(speeches: Addresses, years: Sequence[int], words: Sequence[str]) -> None:
    """A few of the counts, and where in the whole table the non-zero ones lie."""
    counts, rows = speeches.counts.toarray(), _rows(speeches, years)
    few = counts[np.ix_(rows, _columns(speeches, words))]
    fig, (left, right) = plots.figure(1, 2, (9, 3.3), width_ratios=(6, 5))
    left.imshow(np.log1p(few), cmap="Blues", aspect="auto", vmax=1.1 * np.log(few.max()))
    for (row, column), count in np.ndenumerate(few):
        colour = "white" if count > 100 else plots.INK if count else plots.GREY
        left.text(column, row, count, color=colour, ha="center", va="center", size=9)
    left.set_xticks(range(len(words)), words, rotation=30, ha="right")
    left.set_yticks(range(len(rows)), [_name(speeches, row) for row in rows])
    left.set_title("How often each address uses each word")
    extent = (0, counts.shape[1], len(counts), 0)
    right.imshow(counts > 0, cmap="Greys", aspect="auto", extent=extent)
    right.set(xlabel="word, commonest first", ylabel="address, oldest first")
    right.set_title("The whole table: dark where not zero")
    plots.show(
        fig,
        "A small table of counts: every address uses 'the' hundreds of times, while other words "
        "belong to one era. Beside it the whole table, which is mostly zeros.",
    )


def heaviest_words(speeches: Addresses, T: Any, years: Sequence[int]) -> None:
    """The largest entries in the rows of the sparse `T` for these years."""
    fig, axes = plots.figure(1, len(years), (9, 2.7), sharex=True)
    for ax, row in zip(axes, _rows(speeches, years), strict=True):
        weights = T[[row]].toarray()[0]
        ax.barh(_heaviest(speeches, weights, 7), np.sort(weights)[::-1][:7])
        ax.set(title=_name(speeches, row), xlabel="tf-idf weight")
        ax.invert_yaxis()
    plots.show(fig, "The seven heaviest words of three addresses name the events of their years.")


def calendar(speeches: Addresses, Z: Matrix, V: Matrix) -> None:
    """The first two scores, and the second against the year, with the words at its two ends."""
    Z, years = Z[:, :2], speeches.years
    follows = np.corrcoef(Z[:, 1], years)[0, 1]
    signs = np.sign([Z[:, 0].sum(), follows])
    Z, second = Z * signs, V[:, 1] * signs[1]
    fig, (left, right) = plots.figure(1, 2, (9, 3.7), width_ratios=(2, 3), sharey=True)
    dots = left.scatter(*Z.T, c=years, s=14, cmap="viridis")
    fig.colorbar(dots, ax=left, ticks=_YEARS["xticks"])
    left.set(xlabel="first score", ylabel="second score", title="Each dot is an address")
    left.set(xlim=(0, 0.65), aspect="equal")
    right.scatter(years, Z[:, 1], c=years, s=14, cmap="viridis")
    right.set(xlabel="year", title=f"Correlation with the year: {abs(follows):.2f}", **_YEARS)
    for sign, end, place in ((1, "positive", (0.03, 0.97)), (-1, "negative", (0.74, 0.4))):
        listed = "\n".join([f"most {end}:", *_heaviest(speeches, sign * second, 5)])
        right.text(*place, listed, transform=right.transAxes, va="top", size=9)
    plots.show(
        fig,
        "The addresses spread out along the second score by age. It is negative through the "
        "nineteenth century, and climbs through the twentieth.",
    )


def queries(
    speeches: Addresses,
    Z: Matrix,
    V: Matrix,
    search: Callable[..., Any],
    texts: Sequence[str],
) -> None:
    """The addresses that `search` finds for a chosen one of `texts`, in `k` dimensions."""
    years, texts = speeches.years, _choices(texts, "query")
    words_of = {}
    for text in texts:
        words_of[text], reasons = query_words(speeches, text)
        if reasons or not words_of[text]:
            print(f"In the query “{text}”, {'; '.join(reasons) or 'there is no word'}.")
    texts = [text for text in texts if words_of[text]]
    if not texts:
        raise NotAttempted("No query is left to search for. Try one such as “gold silver”.")

    def draw(text: str, k: int) -> Figure:
        query = np.bincount(_columns(speeches, words_of[text]), minlength=len(V)).astype(float)
        found = search(query, Z[:, :k].copy(), V[:, :k].copy(), 8)
        uses = speeches.counts @ (query > 0)
        shared, unshared = found[uses[found] > 0], found[uses[found] == 0]
        fig, (left, right) = plots.figure(1, 2, (8.6, 3.2), width_ratios=(5, 3))
        left.vlines(years, 0, uses, color=plots.GREY, linewidth=1)
        left.plot(years[shared], uses[shared], "o", label="found", clip_on=False)
        look = {"color": plots.RED, "clip_on": False, "zorder": 3}
        left.plot(years[unshared], uses[unshared], "D", label="found, no word shared", **look)
        top = 4 * np.ceil(0.3 * uses.max())
        named = textwrap.shorten(" ".join(words_of[text]), 45, placeholder=" …")
        left.set(title=f"Uses of “{named}”", ylim=(0, top), yticks=(0, top / 2, top), **_YEARS)
        left.set_xlabel("year")
        left.yaxis.set_major_formatter("{x:\N{FIGURE SPACE}>4.0f}")  # as wide for every query
        left.legend(loc="upper left", ncols=2, borderpad=0, handletextpad=0.1)
        right.set(title="Best matches, and their uses", ylim=(7.7, -0.7))
        right.set_axis_off()
        for place, row in enumerate(found):
            colour = plots.INK if uses[row] else plots.RED
            right.text(0.15, place, _name(speeches, row), color=colour, va="center")
            right.text(0.85, place, uses[row], color=colour, va="center", ha="right")
        return fig

    widgets.explore(
        draw,
        "The uses of a word by year, and the eight addresses that match it best. For 'vietnam' "
        "they come from the word's own era, and some never use it.",
        [{"k": 2}, {"text": texts[-1]}],
        text=widgets.Menu("query", texts, texts[0]),
        k=widgets.Slider("components k", (2, 5, 10, 20, 30, 50), 20),
    )


def neighbours(
    speeches: Addresses,
    spaces: Mapping[str, tuple[Matrix, Matrix]],
    search: Callable[..., Any],
    words: Sequence[str],
) -> None:
    """The nearest words to a chosen one. `spaces` maps the name of a table to its `Z, V`."""
    size = min(len(Z) for Z, _ in spaces.values())
    common, typed = set(speeches.words[:size]), _choices(words, "word")
    words = [word for word in typed if word.strip().lower() in common]
    for word in typed:
        if word not in words:
            print(f"“{word}” has no vector: it is not one of the {size:,} commonest words.")
    if not words:
        raise NotAttempted("No word is left to look up. Try one such as “navy”.")

    def draw(word: str) -> Figure:
        row = speeches.column(word)
        fig, axes = plots.figure(1, len(spaces), (8.2, 3.0))
        for ax, (name, (Z, V)) in zip(axes, spaces.items(), strict=True):
            found = search(V @ Z[row], Z.copy(), V.copy(), 9)
            found = found[found != row][:8]
            cosines = Z[found] @ Z[row] / np.linalg.norm(Z[found], axis=1) / np.linalg.norm(Z[row])
            ax.barh(range(8), cosines, color=plots.SKY)
            for place, neighbour in enumerate(speeches.words[found]):
                ax.text(0.02, place, neighbour, va="center")
            ax.set(xlim=(0, 1), xticks=(0, 0.5, 1), ylim=(7.6, -0.6), yticks=[], xlabel="cosine")
            ax.set_title(f"Nearest to “{word}”, from {name}")
        return fig

    widgets.explore(
        draw,
        "A word's eight nearest neighbours. From raw counts their cosines are all close to 1; "
        "from PPMI they are words of related meaning.",
        word=widgets.Menu("word", words, words[0]),
    )


def _by_era(speeches: Addresses, W: Matrix) -> Any:
    """The topics' numbers, in the order of the mean year of their use."""
    return np.argsort(speeches.years @ W / W.sum(axis=0))


def topic_names(speeches: Addresses, W: Matrix, H: Matrix) -> list[str]:
    """Each topic's two heaviest words, earliest topic first."""
    return [" ".join(_heaviest(speeches, H[topic], 2)) for topic in _by_era(speeches, W)]


def topics(speeches: Addresses, W: Matrix, H: Matrix, Z: Matrix, V: Matrix) -> None:
    """Non-negative factors in the order of their eras, beside as many signed components."""
    years, k = speeches.years, len(H)
    fig, axes = plots.figure(k, 2, (9, 0.6 + 1.0 * k), sharex=True)
    for j, ((left, right), topic) in enumerate(zip(axes, _by_era(speeches, W), strict=True)):
        sign = np.sign(V[np.abs(V[:, j]).argmax(), j])
        plus, minus = (", ".join(_heaviest(speeches, s * V[:, j], 3)) for s in (sign, -sign))
        signed = f"+ {plus}" + (f"   − {minus}" if j else "")
        for ax, amounts, words in (
            (left, sign * Z[:, j], signed),
            (right, W[:, topic], ", ".join(_heaviest(speeches, H[topic], 6))),
        ):
            ax.vlines(years, 0, amounts, np.where(amounts > 0, plots.RED, plots.BLUE), lw=1.3)
            ax.set(yticks=[0], **_YEARS)
            ax.set_title(words, loc="left", size=9)
    axes[-1, 0].set_xlabel("Signed components: columns of Z, by year")
    axes[-1, 1].set_xlabel("Non-negative topics: columns of W, by year")
    plots.show(
        fig,
        "The signed components swing above and below zero across the centuries. Each non-negative "
        "topic rises in one era and is near zero elsewhere, and its heaviest words fit that era.",
    )
