"""Pencil questions on compressing pictures."""

from math import isqrt

import numpy as np
from numpy.linalg import matrix_rank, norm, qr, svd

from staffroom.questions import Choice, Number, Problem, Slip, template


def _picture(h, w, s):
    """One with these singular values, whose rows and columns each add up to zero."""
    random = np.random.default_rng(0)
    U, V = (qr(np.c_[np.ones(size), random.normal(size=(size, len(s)))]).Q for size in (h, w))
    return U[:, 1:] * s @ V[:, 1:].T


@template("A tiny picture")
def tiny_picture(draw):
    rank = draw.integer(1, 4)
    patterns = np.array(
        [
            [draw.integer(1, 2) if j == i else draw.integer(0, 2) * (j > i) for j in range(5)]
            for i in range(rank)
        ]
    )
    if rank == 1:
        mixtures = [factor * patterns[0] for factor in draw.sample([1, 2, 3, 4], 3)]
    else:
        pairs = (draw.sample(patterns, 2) for _ in range(4 - rank))
        mixtures = [one + draw.integer(1, 2) * other for one, other in pairs]
    A = np.array(draw.shuffled([*patterns, *mixtures]))
    reason = {
        1: "Every row is a multiple of",
        4: "In this order each row starts further right, so the rows are independent:",
    }.get(rank, "These rows are independent, and each of the rest is a combination of two of them:")
    distinct = len({tuple(row) for row in A})
    return Problem(
        "The grey levels of a picture are $$A = <<A>>.$$",
        Choice(
            "What is the least number of layers of its SVD that rebuild it exactly?",
            ["1", "2", "3", "4"],
            rank - 1,
            Slip(
                "distinct rows counted",
                distinct - 1 if distinct != rank else None,
                "A row that is a mixture of other rows needs no layer of its own.",
            ),
            Slip(
                "a false mixture",
                rank - 2 if rank > 1 else None,
                "A row is a mixture of others only if all five of its entries come out right.",
            ),
            check=lambda A: [matrix_rank(A) == k for k in (1, 2, 3, 4)],
        ),
        working=r"""
            It takes as many layers as the rank. <<reason>> $$<<patterns>>.$$
            So the rank is $<<rank>>$.""",
        values=locals(),
    )


def _tiled(rank, s1, down, across):
    return np.tile(_picture(rank + 1, rank + 2, np.linspace(s1, 1, rank)), (down, across))


@template("Wallpaper")
def wallpaper(draw):
    down, across = draw.shuffled(draw.pick([(2, 2), (3, 3), (2, 8), (4, 4), (1, 4), (1, 9)]))
    rank, s1, copies = draw.integer(3, 30), draw.integer(11, 40), down * across
    root = isqrt(copies)
    return Problem(
        "A grey picture has rank $<<rank>>$, and its largest singular value is $<<s1>>$. Copies of "
        "it are laid edge to edge, $<<down>>$ down and $<<across>>$ across, to make one large one.",
        Number(
            "The rank of the large picture",
            rank,
            Slip("a rank for each copy", rank * copies, "Is a repeated row or column a new one?"),
            check=lambda rank, s1, down, across: matrix_rank(_tiled(rank, s1, down, across)),
        ),
        Number(
            "Its largest singular value",
            s1 * root,
            Slip("unchanged", s1, "The repeated singular vectors no longer have length 1."),
            Slip("no root", s1 * copies, "It is the sum of squares that grows by that factor."),
            check=lambda rank, s1, down, across: norm(_tiled(rank, s1, down, across), 2),
        ),
        working=r"""
            Tiling a layer $s_j u_j v_j^\top$ repeats $u_j$ down and $v_j$ across, so it is still
            one layer, and the rank is still $<<rank>>$. The repeated vectors have the lengths
            $\sqrt{<<down>>}$ and $\sqrt{<<across>>}$, which move into the singular value:
            $<<s1>> \sqrt{<<copies>>} = <<s1 * root>>$.""",
        values=locals(),
    )


def _layer_between(size, before, after):
    """The longer residual is the shorter one plus a layer that is perpendicular to it."""
    return size * before / 100 * np.sin(np.arccos(after / before))


@template("One more layer", needs="relative_error")
def one_more_layer(draw):
    triples = [(3, 4, 5), (6, 8, 10), (9, 12, 15), (5, 12, 13), (8, 15, 17), (7, 24, 25)]
    layer, after, before = draw.pick(triples)
    k, hundreds = draw.integer(2, 4), draw.integer(2, 12)
    size = 100 * hundreds
    return Problem(
        r"A picture has $\lVert A \rVert_F = <<size>>$. The relative error "
        r"$\lVert A - A_k \rVert_F / \lVert A \rVert_F$ of its truncated SVD is $<<before>>\%$ at "
        r"rank $<<k>>$, and $<<after>>\%$ at rank $<<k + 1>>$.",
        Number(
            "The singular value $s_{<<k + 1>>}$, where $s_1$ is the largest",
            layer * hundreds,
            Slip("errors subtracted", (before - after) * hundreds, "Only squared errors add up."),
            Slip("left as a percentage", layer, "That is relative to the size of the picture."),
            Slip("no root", (layer * hundreds) ** 2, "That is the square of the singular value."),
            check=_layer_between,
        ),
        working=r"""
            The new layer takes $s_{<<k + 1>>}^2$ off the squared error. In percent,
            $\sqrt{<<before>>^2 - <<after>>^2} = <<layer>>$, and $<<layer>>\%$ of $<<size>>$ is
            $<<layer * hundreds>>$.""",
        values=locals(),
    )


@template("Turning up the brightness", exam=True)
def brightness(draw):
    h, w = draw.shuffled(draw.pick([(4, 9), (4, 16), (5, 5), (6, 6), (5, 20), (8, 8)]))
    c, root = draw.integer(3, 15), isqrt(h * w)
    s = sorted(draw.sample(range(5, 90), 3), reverse=True)
    draw.require(c * root > s[1] and c * root != s[0])
    spectrum = sorted([*s, c * root], reverse=True)
    return Problem(
        r"In a signed image of $<<h>> \times <<w>>$ pixels, every row and every column adds up to "
        "zero. Its non-zero singular values are $<<s|listed>>$. Then $<<c>>$ is added to each "
        "pixel.",
        Number(
            "The largest singular value afterwards",
            spectrum[0],
            Slip("added to each value", s[0] + c, "The constant image is a layer of its own."),
            Slip("no root", c * h * w, "A vector of $m$ ones has the length $\\sqrt{m}$."),
            check=lambda h, w, s, c: svd(_picture(h, w, s) + c).S[0],
        ),
        Number(
            "The second largest afterwards",
            spectrum[1],
            Slip("added to each value", s[1] + c, "The constant image is a layer of its own."),
            Slip("order unchanged", s[1], "Where does the new layer come in the order?"),
            check=lambda h, w, s, c: svd(_picture(h, w, s) + c).S[1],
        ),
        working=r"""
            The zero sums make the old singular vectors perpendicular to vectors of ones. So the
            old layers stay, and the constant image joins them with the strength
            $<<c>> \sqrt{<<h>> \times <<w>>} = <<c * root>>$. In order, the values are
            $<<spectrum|listed>>$.""",
        values=locals(),
    )


def _sharper(decibels, error, layers):
    residual = _picture(8, 8, [*layers, np.sqrt(error - layers @ layers)])
    peak = np.sqrt(np.mean(residual**2) * 10 ** (decibels / 10))
    U, s, Vt = svd(residual)
    return 10 * np.log10(peak**2 / np.mean((residual - U[:, :3] * s[:3] @ Vt[:3]) ** 2))


@template("Decibels", exam=True, needs="psnr")
def decibels_gained(draw):
    shape, gain = draw.pick([((2, 2, 1), 10), ((2, 2, 1), 10), ((9, 3, 3), 20), ((7, 5, 5), 20)])
    unit, decibels = draw.integer(2, 5), draw.integer(12, 35)
    layers, factor = [unit * each for each in shape], 10 ** (gain // 10)
    left = unit**2
    error = factor * left
    return Problem(
        r"The PSNR of a copy is $10 \log_{10}(P^2 / M)$ decibels, where $P$ is a fixed peak value "
        "and $M$ is the mean squared error per pixel. A truncated SVD has a PSNR of "
        "$<<decibels>>$ decibels, and its squared errors over all the pixels total $<<error>>$. "
        "The next three layers, whose singular values are $<<layers|listed>>$, are then added.",
        Number(
            "The new PSNR, in decibels",
            decibels + gain,
            Slip("squared twice", decibels + 2 * gain, "The total is of squared errors already."),
            Slip("wrong way", decibels - gain, "A smaller error gives a higher PSNR."),
            Slip("root taken", decibels + gain // 2, "The formula takes the squared error."),
            check=_sharper,
        ),
        working=r"""
            Each layer removes the square of its singular value, which leaves
            $<<error>> - <<error - left>> = <<left>>$. So $M$ is divided by $<<factor>>$, and the
            PSNR gains $10 \log_{10} <<factor>> = <<gain>>$, to reach $<<decibels + gain>>$.""",
        values=locals(),
    )
