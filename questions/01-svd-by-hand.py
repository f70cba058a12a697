"""Pencil questions on the SVD by hand."""

import numpy as np
from numpy.linalg import matrix_rank, norm, svd

from staffroom.questions import Choice, Number, Problem, Slip, template


@template("A symmetric matrix", exam=True)
def symmetric(draw):
    a, b = draw.integer(-20, 20), draw.integer(2, 30)
    draw.require(0 < abs(a) < b)
    A, s1, s2 = [[a, b], [b, a]], b + abs(a), b - abs(a)
    negative = "That is an eigenvalue of $A$. A stretch is never negative."
    squared = r"That is an eigenvalue of $A^\top A$. Take its root."
    return Problem(
        r"Find the singular values $s_1 \ge s_2$ of $A = <<A>>$. "
        "It may help to see what $A$ does to $(1, 1)$ and to $(1, -1)$.",
        Number(
            "$s_1$",
            s1,
            Slip("an eigenvalue", -s1 if a < 0 else None, negative),
            Slip("no root", s1**2, squared),
            check=lambda A: svd(A).S[0],
        ),
        Number(
            "$s_2$",
            s2,
            Slip("an eigenvalue", -s2 if a > 0 else None, negative),
            Slip("no root", s2**2, squared),
            check=lambda A: svd(A).S[1],
        ),
        working="""
            $A$ multiplies $(1, 1)$ by $<<a + b>>$, and $(1, -1)$ by $<<a - b>>$. These directions
            are perpendicular, and stay so. The singular values are therefore the sizes of the two
            factors, $s_1 = <<s1>>$ and $s_2 = <<s2>>$. The minus sign goes into $U$.""",
        values=locals(),
    )


@template("A column times a row")
def outer_product(draw):
    x, x_length = draw.pick([((1, 2, 2), 3), ((2, 3, 6), 7), ((1, 4, 8), 9), ((4, 4, 7), 9)])
    y, y_length = draw.pick([((3, 4), 5), ((5, 12), 13), ((8, 15), 17)])
    x, y = ([draw.sign() * entry for entry in draw.shuffled(each)] for each in (x, y))
    c = draw.sign() * draw.integer(2, 6)
    s1 = abs(c) * x_length * y_length
    return Problem(
        r"Let $A = <<c>> \, x y^\top$, where $x = <<x>>$ and $y = <<y>>$ are columns.",
        Number(
            "The largest singular value of $A$",
            s1,
            Slip("lengths ignored", abs(c), "Singular vectors have length 1. Do $x$ and $y$?"),
            Slip("sign kept", -s1 if c < 0 else None, "A singular value is never negative."),
            Slip("one length", abs(c) * x_length, "The length of $y$ counts too."),
            check=lambda c, x, y: svd(c * np.outer(x, y)).S[0],
        ),
        working=r"""
            $A$ is a single layer $s_1 u_1 v_1^\top$, with $u_1$ along $x$ and $v_1$ along $y$.
            Scaling both to length 1 moves their lengths into the factor, and $u_1$ takes any minus
            sign: $s_1 = <<c|abs>> \times <<x_length>> \times <<y_length>> = <<s1>>$.""",
        values=locals(),
    )


@template("The length of a stretched vector")
def stretched_length(draw):
    triple, scale = draw.pick([(3, 4, 5), (5, 12, 13), (8, 15, 17)]), draw.integer(1, 12)
    (p, q), length = draw.shuffled([scale * leg for leg in triple[:2]]), scale * triple[2]
    s1, s2 = (draw.pick([s for s in range(2, 13) if leg % s == 0]) for leg in (p, q))
    a, b = p // s1, q // s2
    draw.require(s1 > s2 and min(a, b) > 1 and length < 100)
    return Problem(
        "A matrix $A$ has singular values $s_1 = <<s1>>$ and $s_2 = <<s2>>$, with right singular "
        "vectors $v_1$ and $v_2$. Let $x = <<a>> v_1 - <<b>> v_2$.",
        Number(
            "The length of $Ax$",
            length,
            Slip("legs added", p + q, "$u_1$ and $u_2$ are perpendicular: use Pythagoras."),
            Slip("no root", length**2, "That is the squared length."),
            Slip("one stretch", s1 * np.hypot(a, b), "Only $v_1$ is stretched by $s_1$."),
            check=lambda s1, s2, a, b: norm(np.diag([s1, s2]) @ [a, -b]),
        ),
        working=r"""
            $A v_j = s_j u_j$, so $Ax = <<p>> u_1 - <<q>> u_2$. As $u_1$ and $u_2$ are perpendicular
            unit vectors, the length is $\sqrt{<<p>>^2 + <<q>>^2} = <<length>>$.""",
        values=locals(),
    )


def _larger_singular_value(total, det):
    """The squared singular values have this sum, and the squared determinant as their product."""
    return np.sqrt(np.roots([1, -total, det**2]).max())


@template("Two clues", exam=True)
def two_clues(draw):
    s2 = draw.integer(1, 5)
    s1 = draw.integer(s2 + 1, 24)
    total, det = s1**2 + s2**2, -s1 * s2
    return Problem(
        r"The squares of the entries of a $2 \times 2$ matrix add up to $<<total>>$, "
        "and its determinant is $<<det>>$.",
        Number(
            "Its larger singular value",
            s1,
            Slip("no root", s1**2, "That is the square of the singular value."),
            Slip("the whole norm", total**0.5, "Both singular values share in the sum of squares."),
            Slip("the smaller", s2, "That is the smaller of the two."),
            check=_larger_singular_value,
        ),
        working=r"""
            Turning changes neither lengths nor areas, so $s_1^2 + s_2^2 = <<total>>$ and
            $s_1 s_2 = <<-det>>$. Then $(s_1 + s_2)^2 = <<(s1 + s2)**2>>$ and
            $(s_1 - s_2)^2 = <<(s1 - s2)**2>>$, which give $s_1 = <<s1>>$.""",
        values=locals(),
    )


def _of_rank(m, n, r):
    random = np.random.default_rng(0)
    return random.normal(size=(m, r)) @ random.normal(size=(r, n))


def _solutions(m, n, r, j):
    """Whether Ax = u_j has no solution, and whether it has many."""
    A = _of_rank(m, n, r)
    solvable = matrix_rank(np.column_stack([A, svd(A).U[:, j - 1]]), tol=1e-8) == r
    return [not solvable, solvable and r < n]


@template("What a matrix loses, and what it reaches", needs="rank_and_spaces")
def null_space(draw):
    n, m = draw.integer(12, 40), draw.integer(12, 40)
    r, reached = draw.integer(3, min(m, n) - 2), draw.pick([True, False])
    j = draw.integer(2, r) if reached else draw.integer(r + 1, m)
    return Problem(
        r"A matrix $A$ has $<<m>>$ rows, $<<n>>$ columns and exactly $<<r>>$ non-zero singular "
        r"values. Let $u$ be column number $<<j>>$, counted from 1, of $U$ in its full SVD.",
        Number(
            "The dimension of the null space of $A$",
            n - r,
            Slip("rows for columns", m - r, "The null space holds inputs. How long is an input?"),
            check=lambda m, n, r: n - matrix_rank(_of_rank(m, n, r)),
        ),
        Choice(
            "How many solutions has $Ax = u$?",
            ["None", "Infinitely many"],
            1 if reached else 0,
            Slip("wrong side of the rank", 0 if reached else 1, "Which $u_j$ are outputs of $A$?"),
            check=_solutions,
        ),
        working=r"""
            Of the $<<n>>$ right singular vectors, $<<n - r>>$ are sent to zero. The outputs of $A$
            are the combinations of the first $<<r>>$ columns of $U$, and $u$ is
            <<"one of those" if reached else "perpendicular to those">>. Adding a null vector to
            any solution gives another.""",
        values=locals(),
    )
