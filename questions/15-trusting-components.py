"""Pencil questions on how far components can be trusted."""

from fractions import Fraction
from itertools import product
from math import gcd

import numpy as np
from numpy.linalg import cholesky, eigh, eigvalsh, lstsq
from scipy.linalg import subspace_angles

from staffroom.questions import Number, Problem, Slip, template


def _least_gap(variances, error, j):
    """Search the errors that move each variance up or down as far as they may."""
    moves = product([-error, 0, error], repeat=len(variances))
    spectra = eigvalsh([np.diag(variances + move) for move in moves])[:, ::-1]
    return np.min(spectra[:, j - 1] - spectra[:, j])


@template("How narrow can a gap get?", needs="spectral_norm")
def narrowest_gap(draw):
    error, j = draw.integer(2, 6), draw.integer(1, 2)
    gaps = [2 * error + draw.integer(1, 30) for _ in "12"]
    last = error + draw.integer(1, 9)
    variances, gap = [last + sum(gaps), last + gaps[1], last], gaps[j - 1]
    return Problem(
        "A population's covariance $C$ has the eigenvalues $<<variances|listed>>$. A sample's "
        "covariance is $C + E$, and all that you know of $E$ is that it is symmetric, with a "
        "spectral norm of at most $<<error>>$. Eigenvalues are numbered from the largest.",
        Number(
            r"The least that $\lambda_{<<j>>} - \lambda_{<<j + 1>>}$ can be for the sample",
            gap - 2 * error,
            Slip("only one moves", gap - error, "Both eigenvalues can move."),
            Slip("they move together", gap, "One may fall while the other rises."),
            Slip("the widest gap", gap + 2 * error, "That is the most that it can be."),
            check=_least_gap,
        ),
        working=r"""
            By Weyl's inequality each eigenvalue moves by at most $<<error>>$. The upper can fall to
            $<<variances[j - 1] - error>>$ while the lower rises to $<<variances[j] + error>>$, if
            $E$ shrinks one direction and stretches the other. That leaves
            $<<gap - 2 * error>>$.""",
        values=locals(),
    )


def _first_slope(C, E):
    x, y = eigh(C + E).eigenvectors[:, -1]
    return y / x


@template("An error off the diagonal")
def turned_axis(draw):
    size, p = sorted(draw.sample(range(1, 7), 2))
    draw.require(gcd(p, size) == 1)
    q, least = draw.sign() * size, draw.integer(5, 40)
    a, b, e = p**2 + least, q**2 + least, p * q
    C, E, top = [[a, 0], [0, b]], [[0, e], [e, 0]], a + q**2
    return Problem(
        "A population has the covariance $C = <<C>>$, so its first direction is $(1, 0)$. A "
        "sample has the covariance $C + E$, with $E = <<E>>$.",
        Number(
            "The sample's largest principal variance",
            top,
            Slip(
                "the bound reached", a + abs(e), "Weyl's inequality gives only the most it moves."
            ),
            Slip("diagonal read off", a, "The first direction has turned, and gains by that."),
            Slip("the smaller", least, "That is the other eigenvalue."),
            check=lambda C, E: eigvalsh(C + E)[-1],
        ),
        Number(
            "The slope $y / x$ of the sample's first direction $(x, y)$",
            Fraction(q, p),
            Slip("error over gap", Fraction(e, a - b), "That holds only for a very small error."),
            Slip("error over variance", Fraction(e, a), "Solve for the eigenvector itself."),
            Slip("the second direction", Fraction(-p, q), "Use the larger eigenvalue."),
            check=_first_slope,
        ),
        working=r"""
            If the first variance rises by $t$, the determinant gives
            $t (t + <<a - b>>) = <<e**2>>$, where $<<a - b>>$ is the gap. So $t = <<q**2>>$, and the
            variance is $<<top>>$. The first row of $C + E$ then gives $<<e>> y = <<q**2>> x$, a
            slope of $<<q>> / <<p>>$. A wider gap would have made both changes smaller.""",
        values=locals(),
    )


@template("The angle between two planes", needs="principal_angles")
def two_planes(draw):
    y, z = (draw.sign() * size for size in draw.sample(range(1, 8), 2))
    draw.require(gcd(y, z) == 1)
    x, slant, c = draw.sign() * draw.integer(1, 5), draw.integer(1, 4), draw.integer(2, 5)
    A = np.array([[draw.integer(1, 3), slant], [0, draw.integer(1, 4)], [0, 0]])
    B, squared = np.array([[c, x], [0, y], [0, z]]), Fraction(y**2, y**2 + z**2)
    a, b = A[:, 1], B[:, 1]
    return Problem(
        r"The columns of $A = <<A>>$ span one plane, and those of $B = <<B>>$ span another. Let "
        r"$\theta$ be the larger of the two principal angles between the planes.",
        Number(
            r"$\cos^2 \theta$",
            squared,
            Slip("the smaller angle", 1, "That angle is 0, along the line that the planes share."),
            Slip(
                "columns compared",
                Fraction((a @ b) ** 2, (a @ a) * (b @ b)),
                "The angles belong to the planes, whichever columns span them.",
            ),
            Slip(
                "basis not perpendicular",
                Fraction(x**2 + y**2, b @ b),
                "First remove the shared direction from the second column of $B$.",
            ),
            check=lambda A, B: np.cos(subspace_angles(A, B).max()) ** 2,
        ),
        working=r"""
            Both planes hold $(1, 0, 0)$, so the smaller angle is 0. Perpendicular to that, the
            first plane runs along $(0, 1, 0)$, and the second along $<<[0, y, z]>>$. Between those
            two, $\cos^2 \theta = <<y**2>> / <<y**2 + z**2>>$.""",
        values=locals(),
    )


def _second_after_shuffling(C):
    """Independent shuffles, of very many rows, pair every value with every other equally often."""
    half = np.sqrt(3) * cholesky(C).T
    shuffled = np.array(list(product(*np.vstack([half, -half]).T)))
    return eigvalsh(np.cov(shuffled.T, bias=True))[-2]


@template("A table and its shuffled copy", exam=True, needs="parallel_analysis")
def shuffled_copy(draw):
    a, b = draw.sample(range(5, 50), 2)
    c = draw.sign() * draw.integer(2, b - 2)
    order = draw.shuffled(range(3))
    C = np.array([[a, 0, 0], [0, b, c], [0, c, b]])[np.ix_(order, order)]
    real, shuffled = (sorted(each, reverse=True) for each in ([a, b + c, b - c], [a, b, b]))
    draw.require(len(set(real)) == 3)
    return Problem(
        "A table with very many rows has the covariance $$C = <<C>>.$$ For parallel analysis, each "
        "column is shuffled on its own. Nothing is standardised, and you may ignore the chance "
        "correlations that a shuffle leaves.",
        Number(
            "The second largest principal variance of the table itself",
            real[1],
            Slip("diagonal read off", b, "Two of the columns vary together."),
            Slip("the largest", real[0], "Put all three in order, and take the middle one."),
            check=lambda C: eigvalsh(C)[-2],
        ),
        Number(
            "The second largest of the shuffled table",
            b,
            Slip("nothing changes", real[1], "Shuffling breaks the ties between columns."),
            Slip("all made equal", Fraction(a + 2 * b, 3), "Each column keeps its own variance."),
            Slip("nothing remains", 0, "Each column keeps its values, and so its variance."),
            check=_second_after_shuffling,
        ),
        working=r"""
            The two correlated columns give the eigenvalues $<<b>> \pm <<c|abs>>$, and the other
            gives $<<a>>$. In order they are $<<real|listed>>$. A shuffle keeps the diagonal of $C$
            and clears the rest, which leaves $<<shuffled|listed>>$.""",
        values=locals(),
    )


def _left_out(mean, direction, x):
    v = direction[:, None] / np.linalg.norm(direction)
    return mean[2] + v[2] @ lstsq(v[:2], (x - mean)[:2])[0]


@template("An entry held out", exam=True, needs="left_out_error")
def held_out_entry(draw):
    direction = np.array([draw.sign() * size for size in draw.sample(range(1, 5), 3)])
    mean = np.array([draw.integer(10, 30) for _ in range(3)])
    offset = np.array([draw.sign() * draw.integer(1, 9) for _ in range(3)])
    x, known = mean + offset, direction[:2]
    dot, square = int(known @ offset[:2]), int(known @ known)
    step, length = Fraction(dot, square), int(direction @ direction)
    draw.require(step.denominator in (1, 2, 5))
    prediction = mean[2] + step * direction[2]
    return Problem(
        "Training rows have the mean $<<mean>>$, and their first principal direction runs along "
        "$<<direction>>$. To judge $k = 1$, each entry of the test row $<<x>>$ is predicted from "
        "the other two, by least squares on that mean and direction.",
        Number(
            "The prediction for the third entry",
            prediction,
            Slip(
                "the row rebuilt",
                mean[2] + Fraction(direction @ offset, length) * direction[2],
                "That lets the third entry help to predict itself.",
            ),
            Slip(
                "gap filled with mean",
                mean[2] + Fraction(dot, length) * direction[2],
                "Leave the third entry out of the direction as well.",
            ),
            Slip("mean not added back", prediction - mean[2], "The fit is to the centred row."),
            check=_left_out,
        ),
        working=r"""
            Centred, the two known entries are $<<offset[:2]>>$. The multiple of $<<known>>$ that
            fits them best is $<<dot>> / <<square>>$. Go that far along the whole direction: the
            third entry is $<<mean[2]>> + <<step|bracket>> \times <<direction[2]|bracket>> =
            <<prediction|float>>$.""",
        values=locals(),
    )
