"""Pencil questions on Gram matrices, maps and shapes."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import hypot

import numpy as np
from numpy.linalg import eigvalsh, lstsq, norm, qr, svd

from staffroom.questions import Choice, Number, Problem, Slip, template


def _matching_direction(X, u):
    U, _, Vt = svd(X, full_matrices=False)
    v = Vt[np.argmax(abs(u @ U))]
    return v * np.sign(v[0])


@template("From the small matrix to a direction", needs="eigenfaces")
def gram_to_direction(draw):
    sizes, length = draw.pick(
        [((1, 2, 2, 4), 5), ((2, 4, 5, 6), 9), ((1, 1, 3, 5), 6), ((2, 2, 4, 5), 7)]
    )
    first, *rest = draw.shuffled(sizes)
    a = np.array([first, *(draw.sign() * size for size in rest)])
    b = np.array([a[1], -a[0], 0, 0]) if draw.sign() > 0 else np.array([0, 0, a[3], -a[2]])
    draw.require(a @ a != 3 * b @ b)
    order = draw.shuffled(range(3))
    X, u = np.array([a + b, b - a, -2 * b])[order], np.array([1, -1, 0])[order]
    mixed = u @ X
    return Problem(
        r"Three centred pictures of four pixels are the rows of $$X = <<X>>.$$ One eigenvector of "
        r"$X X^\top$ is $<<u>>$. Let $v$ be the principal direction that goes with it, of length 1 "
        "and with a positive first entry.",
        Number(
            "The last entry of $v$",
            Fraction(int(a[3]), length),
            Slip("not scaled", mixed[3], "A direction has length 1."),
            Slip("only u scaled", mixed[3] / 2**0.5, r"$X^\top$ stretches a unit vector by $s$."),
            Slip("no root", Fraction(int(mixed[3]), 4 * length**2), "Divide by the length itself."),
            check=lambda X, u: _matching_direction(X, u)[3],
        ),
        working=r"""
            Since $X^\top u_j = s_j v_j$, the direction is a mixture of the pictures, with the
            eigenvector as weights. That mixture is $<<mixed>>$, whose length is $<<2 * length>>$.
            Dividing by it makes the last entry $<<a[3]>> / <<length>>$.""",
        values=locals(),
    )


def _distance_from_two(distance, scores):
    V = qr(np.random.default_rng(0).normal(size=(6, 4))).Q
    x = V @ [*scores, np.sqrt(distance**2 - scores @ scores)]
    return np.sqrt(lstsq(V[:, :2], x)[1][0])


@template("How far from face space?", needs="distance_from_subspace")
def face_space(draw):
    off = draw.integer(3, 24)
    squares = {whole**2 for whole in range(31)}
    pairs = combinations_with_replacement(range(2, 25), 2)
    fits = [(a, b) for a, b in pairs if a**2 + b**2 + off**2 in squares]
    draw.require(fits)
    a, b = draw.pick(fits)
    distance = round(hypot(a, b, off))
    third = draw.integer(1, off - 1)
    scores = [draw.sign() * size for size in (*draw.shuffled([a, b]), third)]
    return Problem(
        "A picture lies at a distance of $<<distance>>$ from the mean face. Its scores on the "
        "first three eigenfaces, which are orthonormal, are $<<scores|listed>>$. Face space is the "
        "plane through the mean face that the first **two** eigenfaces span.",
        Number(
            "The picture's distance from face space",
            off,
            Slip("lengths subtracted", distance - hypot(a, b), "Subtract squared lengths."),
            Slip("next score only", third, "The later eigenfaces lie outside the plane too."),
            Slip("three eigenfaces", (off**2 - third**2) ** 0.5, "The plane has only two."),
            Slip("no root", off**2, "That is the squared distance."),
            check=_distance_from_two,
        ),
        working=r"""
            The part in the plane and the residual are perpendicular, so the squared distance is
            $<<distance**2>> - <<scores[0]**2>> - <<scores[1]**2>> = <<off**2>>$, and the distance
            is $<<off>>$. The third score is a part of that residual.""",
        values=locals(),
    )


def _gram_values(squared):
    centring = np.eye(len(squared)) - 1 / len(squared)
    return eigvalsh(-centring @ squared @ centring / 2)


@template("Three towns", needs="classical_mds")
def three_towns(draw):
    a, b = draw.sample(range(1, 13), 2)
    draw.require((2 * a + b) % 3 == 0 or a + b < 9)
    places = np.array(draw.shuffled([0, a, a + b]))
    D, mean = abs(places[:, None] - places), Fraction(2 * a + b, 3)
    centred = [place - mean for place in (0, a, a + b)]
    value = sum(each**2 for each in centred)
    return Problem(
        "The distances between three towns are $D = <<D>>$. Classical scaling turns them into the "
        "Gram matrix $G$ of the towns' centred coordinates. First see how the towns must lie.",
        Number(
            "The largest eigenvalue of $G$",
            value,
            Slip("not centred", a**2 + (a + b) ** 2, "Measure from the mean of the towns."),
            Slip("a variance", value / 2, "A Gram matrix is not divided by $n - 1$."),
            Slip("half forgotten", 2 * value, r"Centred squared distances are $-2G$."),
            check=lambda D: _gram_values(D**2)[-1],
        ),
        working=r"""
            As $<<a>> + <<b>> = <<a + b>>$, the towns lie on a line, at $<<[0, a, a + b]|listed>>$.
            Centred, that is $z = <<centred>>$. So $G = z z^\top$, whose one non-zero eigenvalue is
            $\lVert z \rVert^2 = <<value>>$.""",
        values=locals(),
    )


def _dimensions_needed(spoke, rim):
    squared = rim * (1 - np.eye(4))
    squared[0, 1:] = squared[1:, 0] = spoke
    values = _gram_values(squared)
    possible, rank = values[0] > -1e-9, np.sum(values > 1e-9)
    return [possible and rank == 2, possible and rank == 3, not possible]


@template("A depot and three shops", exam=True, needs="classical_mds")
def depot(draw):
    case, reach = draw.integer(0, 2), draw.integer(9, 33)
    rim = 3 * reach
    spoke = reach + [0, draw.integer(1, 12), -draw.integer(1, reach // 4)][case]
    verdict = [
        "The depot is exactly that far away, so it sits at the centre, in their plane.",
        "The depot is further, so it must be lifted out of their plane.",
        "The depot would have to be nearer, which no point in any dimension is.",
    ][case]
    return Problem(
        "The **squared** distance between any two of three shops is $<<rim>>$. The **squared** "
        "distance from a depot to each shop is $<<spoke>>$. You seek points whose straight-line "
        "distances match.",
        Choice(
            "What is the least dimension in which four points have exactly these distances?",
            ["Two", "Three", "There are no such points in any dimension"],
            case,
            Slip(
                "triangles are enough",
                1 if case == 2 else None,
                "Each three of the points may fit, and yet not all four.",
            ),
            Slip("maps are flat", 0 if case else None, "Test the centre of the shops' triangle."),
            Slip("four need three", 1 if case == 0 else None, "Four points may lie in a plane."),
            check=_dimensions_needed,
        ),
        working=r"""
            The shops form an equilateral triangle. Of all points equally far from its corners, the
            nearest is its centre, at a squared distance of $<<rim>> / 3 = <<reach>>$.
            <<verdict>>""",
        values=locals(),
    )


def _best_scale(M, size):
    """Try every whole degree, and fit the scale by least squares."""
    A = np.sqrt(size / 2) * np.eye(2)
    B, angles = M / np.sqrt(size / 2), np.radians(np.arange(360))
    turned = [(A @ [[c, -s], [s, c]]).ravel() for c, s in np.c_[np.cos(angles), np.sin(angles)]]
    scales = np.array(turned) @ B.ravel() / size
    errors = norm(scales[:, None] * turned - B.ravel(), axis=1)
    return abs(scales[np.argmin(errors)])


@template("No mirrors allowed", exam=True, needs="procrustes")
def no_mirrors(draw):
    small = draw.integer(2, 15)
    large, size = small + draw.integer(2, 25), draw.pick([4, 5, 8, 10, 20])
    sign = draw.sign()
    first, second = draw.shuffled([sign * large, -sign * small])
    M, scale = [[first, 0], [0, second]], Fraction(large - small, size)
    return Problem(
        r"The rows of $A$ and of $B$ are matching landmarks of two centred shapes in the plane. "
        r"$A^\top B = <<M>>$, and $\lVert A \rVert_F^2 = <<size>>$. You minimise "
        r"$\lVert c A R - B \rVert_F$ over scales $c > 0$ and rotations $R$, with no reflection.",
        Number(
            "The best scale $c$",
            scale,
            Slip("a reflection", Fraction(large + small, size), "That fit mirrors the shape."),
            Slip("one value only", Fraction(large, size), "The weaker axis pulls the other way."),
            Slip("root taken", (large - small) / size**0.5, "Divide by the squared norm."),
            check=_best_scale,
        ),
        working=r"""
            The singular values of $A^\top B$ are $<<large>>$ and $<<small>>$. Its determinant is
            negative, so only a reflection could collect both. The best rotation,
            $R = <<"I" if sign == 1 else "-I">>$, counts the smaller against the larger, and
            $c = (<<large>> - <<small>>) / <<size>> = <<scale>>$.""",
        values=locals(),
    )
