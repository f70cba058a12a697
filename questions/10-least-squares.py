"""Pencil questions on least squares."""

from fractions import Fraction
from math import gcd

import numpy as np
from numpy.linalg import cholesky, cond, lstsq, norm, qr, solve, svd
from scipy.optimize import brentq

from staffroom.questions import Number, Problem, Slip, template


def _with_values(s):
    """A square matrix with these singular values, and its left singular vectors."""
    U, V = qr(np.random.default_rng(0).normal(size=(2, len(s), len(s)))).Q
    return U * s @ V.T, U


def _shortest_fit(s, weights):
    """The squared lengths of the solution and of its residual."""
    A, U = _with_values(s)
    x = lstsq(A, U @ weights, rcond=1e-10)[0]
    return x @ x, norm(A @ x - U @ weights) ** 2


@template("A system with no solution", needs="pseudoinverse")
def no_solution(draw):
    s = [*sorted(draw.sample(range(2, 10), 2), reverse=True), 0, 0]
    p, q, c, d = (draw.sign() * draw.integer(1, 7) for _ in range(4))
    weights = [p * s[0], q * s[1], c, d]
    reached = weights[0] ** 2 + weights[1] ** 2
    return Problem(
        r"A $4 \times 4$ matrix $A$ has the singular values $<<s|listed>>$. The dot products of "
        r"$b$ with its left singular vectors are $<<weights|listed>>$, in the same order. Of all "
        r"the vectors that minimise $\lVert Ax - b \rVert$, let $x$ be the shortest.",
        Number(
            r"$\lVert x \rVert^2$",
            p**2 + q**2,
            Slip("not divided", reached, "$A$ stretches $x$, so the solution must undo that."),
            Slip("zeros taken as ones", p**2 + q**2 + c**2 + d**2, "Does a step along $v_3$ help?"),
            Slip("root taken", np.hypot(p, q), "That is the length, and not its square."),
            check=lambda s, weights: _shortest_fit(s, weights)[0],
        ),
        Number(
            r"$\lVert Ax - b \rVert^2$",
            c**2 + d**2,
            Slip("solved exactly", 0, "Can an output of $A$ have a part along $u_3$?"),
            Slip("the part reached", reached, "That part of $b$ is matched exactly."),
            check=lambda s, weights: _shortest_fit(s, weights)[1],
        ),
        working=r"""
            Along the singular vectors the system is four divisions. Two can be done, and give
            $<<p>>$ and $<<q>>$. The other two directions do not change $Ax$, so the shortest $x$
            has none of them, and $\lVert x \rVert^2 = <<p**2 + q**2>>$. What they leave of $b$ is
            the residual: $<<c|bracket>>^2 + <<d|bracket>>^2 = <<c**2 + d**2>>$.""",
        values=locals(),
    )


def _relative_change(s, i, j, percent):
    A, U = _with_values(s)
    x, moved = solve(A, U[:, i - 1]), solve(A, U[:, i - 1] + percent / 100 * U[:, j - 1])
    return 100 * norm(moved - x) / norm(x)


@template("A nudge to the right-hand side", needs="condition_number")
def nudge(draw):
    s = sorted(draw.sample([1, 2, 4, 5, 8, 10, 20, 25, 40, 50], 4), reverse=True)
    (i, j), percent = draw.sample([1, 2, 3, 4], 2), draw.integer(2, 9)
    draw.require((i, j) != (1, 4))
    growth = Fraction(s[i - 1], s[j - 1])
    return Problem(
        r"A square $A$ has the singular values $s_1, \dots, s_4 = <<s|listed>>$, and $Ax = b$ with "
        r"$b$ along the left singular vector $u_{<<i>>}$. Then an error along $u_{<<j>>}$ is added "
        r"to $b$. The error's length is $<<percent>>\%$ of that of $b$.",
        Number(
            "The length of the change in $x$, as a percentage of the length of the original $x$",
            percent * growth,
            Slip(
                "the worst case",
                percent * Fraction(s[0], s[3]),
                "The condition number is only a bound, reached by one pair of directions.",
            ),
            Slip("upside down", percent / growth, "Solving divides by a singular value."),
            Slip("passed straight on", percent, "$b$ and its error are divided differently."),
            check=_relative_change,
        ),
        working=r"""
            Solving divides $b$ by $s_{<<i>>} = <<s[i - 1]>>$, and its error by
            $s_{<<j>>} = <<s[j - 1]>>$. So the relative error is multiplied by $<<growth>>$, and
            becomes $<<(percent * growth)|float>>\%$.""",
        values=locals(),
    )


def _points(C):
    half = cholesky(C).T
    return np.vstack([half, -half])


def _perpendicular_slope(C):
    normal = svd(_points(C)).Vh[-1]
    return -normal[0] / normal[1]


@template("Two fitted lines", needs="total_least_squares")
def two_slopes(draw):
    p, size = draw.sample(range(1, 7), 2)
    draw.require(gcd(p, size) == 1)
    q, least = draw.sign() * size, draw.integer(1, 12)
    xx, xy, yy = p**2 + least, p * q, q**2 + least
    C, top = [[xx, xy], [xy, yy]], p**2 + q**2 + least
    ordinary, total = Fraction(xy, xx), Fraction(q, p)
    return Problem(
        "Points $(x, y)$ have the covariance matrix $C = <<C>>$, whose larger eigenvalue is "
        "$<<top>>$. Two lines are fitted through their mean. Give each slope as the change in $y$ "
        "for a unit change in $x$.",
        Number(
            "The slope with the least squared vertical distances",
            ordinary,
            Slip("x fitted to y", Fraction(xy, yy), "Divide by the variance of the predictor."),
            Slip("the principal axis", total, "That line minimises perpendicular distances."),
            check=lambda C: np.polyfit(*_points(C).T, 1)[0],
        ),
        Number(
            "The slope with the least squared perpendicular distances",
            total,
            Slip("the ordinary slope", ordinary, "That line takes $x$ to be exact."),
            Slip("the normal", -1 / total, "That is the direction across the line."),
            Slip("run over rise", 1 / total, "Divide the step in $y$ by the step in $x$."),
            check=_perpendicular_slope,
        ),
        working=r"""
            The ordinary slope is the covariance over the variance of $x$, which is $<<ordinary>>$.
            The other line runs along the first eigenvector. Write that as $(1, m)$: the first row
            of $C$ gives $<<xx>> + <<xy|bracket>> m = <<top>>$, so $m = <<total>>$.""",
        values=locals(),
    )


def _ridge_solution(s, alpha):
    """Of the equation s x = s, whose least squares solution is 1."""
    return lstsq([[s], [np.sqrt(alpha)]], [s, 0])[0][0]


def _other_filter(s, kept, other):
    return _ridge_solution(other, brentq(lambda alpha: _ridge_solution(s, alpha) - kept, 0, 1000))


@template("One filter, two components", exam=True, needs="ridge_solve")
def ridge_filter(draw):
    s, other = draw.sample(range(2, 9), 2)
    odds = draw.pick([Fraction(1, 4), Fraction(1, 3), Fraction(1, 2), *map(Fraction, (1, 2, 3, 4))])
    alpha, kept = odds * s**2, 1 / (1 + odds)
    draw.require(alpha.denominator == 1)
    factor = other**2 / (other**2 + alpha)
    return Problem(
        r"Ridge minimises $\lVert Ax - b \rVert^2 + \alpha \lVert x \rVert^2$. Along the right "
        "singular vector whose singular value is $<<s>>$, its solution is $<<kept>>$ of the least "
        "squares solution.",
        Number(
            "What is that fraction along one whose singular value is $<<other>>$?",
            factor,
            Slip("the same everywhere", kept, "Ridge fades weak directions more than strong ones."),
            Slip("values not squared", other / (other + odds * s), r"Compare $\alpha$ with $s^2$."),
            Slip("the part removed", 1 - factor, "That is the fraction that is lost."),
            check=_other_filter,
        ),
        working=r"""
            The fraction is $s^2 / (s^2 + \alpha)$. At $s = <<s>>$ it is $<<kept>>$, so
            $\alpha = <<alpha>>$. At $s = <<other>>$ it is then
            $<<other**2>> / (<<other**2>> + <<alpha>>) = <<factor>>$.""",
        values=locals(),
    )


def _whole_blur(a, b):
    return np.kron(_with_values(a)[0], _with_values(b)[0])


@template("Blurred both ways", exam=True, needs="deblur")
def both_ways(draw):
    a, b = ([draw.integer(10, 19), draw.integer(5, 9), draw.integer(2, 4)] for _ in "ab")
    kappas = Fraction(a[0], a[2]), Fraction(b[0], b[2])
    top, least, runners = a[0] * b[0], a[2] * b[2], [a[0] * b[1], a[1] * b[0]]
    draw.require(runners[0] != runners[1])
    return Problem(
        r"A blur turns a $3 \times 3$ picture $X$ into $A X B^\top$. The singular values of $A$ "
        "are $<<a|listed>>$, and those of $B$ are $<<b|listed>>$. Regard the blur as one matrix, "
        "which takes nine pixels to nine.",
        Number(
            "That matrix's second largest singular value",
            max(runners),
            Slip("paired in order", a[1] * b[1], "Each value of $A$ meets every value of $B$."),
            Slip("the third", min(runners), "Another pair has a larger product."),
            check=lambda a, b: svd(_whole_blur(a, b)).S[1],
        ),
        Number(
            "Its condition number, the largest singular value over the smallest",
            Fraction(top, least),
            Slip("added", sum(kappas), "One blur acts on what the other has left."),
            Slip("the worse of two", max(kappas), "A pattern can be weak in both directions."),
            check=lambda a, b: cond(_whole_blur(a, b)),
        ),
        working=r"""
            A picture made of a singular vector of $A$ down and one of $B$ across is scaled by both
            values, so the nine singular values are all the products. The largest is $<<top>>$, and
            the next is the greater of $<<runners[0]>>$ and $<<runners[1]>>$. The smallest is
            $<<least>>$, so $\kappa = <<kappas[0] * kappas[1]>>$.""",
        values=locals(),
    )
