"""Pencil questions on missing and corrupt entries."""

from fractions import Fraction

import numpy as np
from numpy.linalg import lstsq, norm, svd
from scipy.optimize import brentq, minimize_scalar

from staffroom.questions import Number, Problem, Slip, template


def _completed(X):
    """In logarithms, each entry is its row's number plus its column's."""
    rows, columns = np.nonzero(np.char.isdigit(X))
    design = np.c_[np.eye(3)[rows], np.eye(3)[columns]]
    logs = lstsq(design, np.log(X[rows, columns].astype(float)))[0]
    return np.exp(logs[:3, None] + logs[3:])[X == "x"][0]


@template("A table with four gaps")
def four_gaps(draw):
    u, v = draw.sample(range(1, 8), 3), draw.sample(range(2, 10), 3)
    a, b, c, d, e, x = (u[i] * v[j] for i, j in [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)])
    rows, columns = draw.shuffled(range(3)), draw.shuffled(range(3))
    X = np.array([[a, b, "?"], ["?", c, d], ["x", "?", e]])[np.ix_(rows, columns)]
    first, middle, last = (rows.index(i) + 1 for i in range(3))
    steps = Fraction(c, b), Fraction(e, d)
    return Problem(
        "The table $$<<X>>$$ has rank 1. Four of its entries are missing: $x$, and those marked "
        "with a question mark.",
        Number(
            "The entry $x$",
            x,
            Slip("the column's mean", a, "The rows differ in size. Use that they are multiples."),
            Slip("differences carried", a + c - b + e - d, "Rank 1 keeps ratios, not differences."),
            Slip("one link only", a * steps[1], "Go through the row that links the other two."),
            check=_completed,
        ),
        working=r"""
            Every row is a multiple of every other, and a column known in both gives the factor.
            Row $<<middle>>$ is $<<steps[0]>>$ times row $<<first>>$, and row $<<last>>$ is
            $<<steps[1]>>$ times row $<<middle>>$. So
            $x = <<a>> \times <<steps[0]>> \times <<steps[1]>> = <<x>>$.""",
        values=locals(),
    )


def _shrunk(A, tau):
    U, s, Vt = svd(A)
    return U * np.maximum(s - tau, 0) @ Vt


def _threshold_for(s, budget):
    return brentq(lambda tau: norm(_shrunk(np.diag(s), tau), "nuc") - budget, 0, max(s))


@template("Shrinking to a budget", needs="shrink_singular_values")
def shrink_to_budget(draw):
    tau, rank = draw.integer(4, 30), draw.integer(2, 3)
    kept = [tau + over for over in draw.sample(range(1, 30), rank)]
    s = sorted(kept + draw.sample(range(1, tau), 4 - rank), reverse=True)
    budget = sum(kept) - rank * tau
    return Problem(
        r"A matrix has the singular values $<<s|listed>>$. Each is lowered by $\tau$, stopping at "
        "0. The result has the nuclear norm $<<budget>>$, which is the sum of its singular values.",
        Number(
            r"The threshold $\tau$",
            tau,
            Slip("shrunk past zero", Fraction(sum(s) - budget, 4), "A value stops at 0."),
            Slip("the total removed", sum(s) - budget, r"Each surviving value loses $\tau$."),
            check=_threshold_for,
        ),
        working=r"""
            Try how many values survive. If it is the largest $<<rank>>$, then
            $<<kept|sum>> - <<rank>> \tau = <<budget>>$, and $\tau = <<tau>>$. That lies between
            $<<s[rank]>>$ and $<<s[rank - 1]>>$, so just those do survive. The norm falls steadily
            with $\tau$, so there is no other answer.""",
        values=locals(),
    )


def _patch(h, w, c):
    return np.pad(np.full((h, w), c), 2)


@template("A bright patch", needs="robust_pca")
def bright_patch(draw):
    h, w, root = draw.pick([(2, 2, 2), (3, 3, 3), (2, 8, 4), (4, 9, 6), (5, 5, 5), (3, 12, 6)])
    c, alpha = draw.integer(2, 25), Fraction(1, draw.pick([2, 4, 5, 10]))
    as_low_rank, as_sparse = c * root, alpha * c * h * w
    draw.require(as_low_rank != as_sparse)
    return Problem(
        r"A matrix is 0 except for one block of $<<h>> \times <<w>>$ entries, each equal to "
        r"$<<c>>$. Robust PCA splits it as $L + E$. The cost is the sum of the singular values of "
        r"$L$, plus $\alpha = <<alpha>>$ times the sum of the absolute values of the entries "
        "of $E$.",
        Number(
            "The cost if the whole matrix goes into $L$",
            as_low_rank,
            Slip("the rank", 1, "The cost is the size of the singular value, not a count."),
            Slip("entries added", c * h * w, "Find the singular value of a constant block."),
            Slip("the height alone", c, "Singular vectors have length 1, and ones do not."),
            check=lambda h, w, c: norm(_patch(h, w, c), "nuc"),
        ),
        Number(
            "The cost if it all goes into $E$",
            as_sparse,
            Slip("entries counted", alpha * h * w, "Add up their absolute values."),
            Slip("weight forgotten", c * h * w, r"Multiply by $\alpha$."),
            check=lambda h, w, c, alpha: alpha * norm(_patch(h, w, c).ravel(), 1),
        ),
        working=r"""
            The block has rank 1, and its singular value is
            $<<c>> \sqrt{<<h * w>>} = <<as_low_rank>>$. As errors, its $<<h * w>>$ entries cost
            $<<alpha>> \times <<c * h * w>> = <<as_sparse|float>>$. Both costs are in proportion to
            the brightness, so only the area and $\alpha$ decide which is the cheaper.""",
        values=locals(),
    )


def _least_penalty(u, v):
    def penalty(factor):
        return (norm(factor * u) ** 2 + norm(v / factor) ** 2) / 2

    return minimize_scalar(penalty, bounds=(0.01, 100), options={"xatol": 1e-9}).fun


@template("Two factors of one table", exam=True, needs="als_step")
def balanced_factors(draw):
    u, a = draw.pick([((1, 2, 2), 3), ((2, 3, 6), 7), ((1, 4, 8), 9), ((2, 6, 9), 11)])
    v, b = draw.pick([((3, 4), 5), ((5, 12), 13), ((8, 15), 17)])
    times = draw.integer(1, 4)
    u, a = [draw.sign() * times * entry for entry in draw.shuffled(u)], times * a
    v = [draw.sign() * entry for entry in draw.shuffled(v)]
    return Problem(
        r"A recommender predicts the table $u v^\top$, with $u = <<u>>$ and $v = <<v>>$. Its "
        r"penalty is $(\lVert u \rVert^2 + \lVert v \rVert^2) / 2$. You may replace $u$ and $v$ by "
        "any two vectors that make the same predictions.",
        Number(
            "The lowest penalty that you can reach",
            a * b,
            Slip("left as they are", Fraction(a**2 + b**2, 2), "Scale one up, and the other down."),
            Slip("one made a unit", Fraction(1 + (a * b) ** 2, 2), "Share the scale between them."),
            Slip("half forgotten", 2 * a * b, "The penalty is half of the sum."),
            check=_least_penalty,
        ),
        working=r"""
            The lengths are $<<a>>$ and $<<b>>$. Only $cu$ and $v / c$ predict the same, so the
            product of the lengths stays $<<a * b>>$. The sum of their squares is least when they
            are equal, and half of it is then $<<a * b>>$: the table's nuclear norm.""",
        values=locals(),
    )


@template("The next estimate of a gap", exam=True, needs="soft_impute")
def next_estimate(draw):
    a = draw.integer(15, 40)
    b = draw.integer(10, a - 1)
    tau = draw.integer(a - b + 1, a + b - 1)
    guess, top = a, a + b - tau
    return Problem(
        r"Soft-impute is completing $$\begin{pmatrix} <<a>> & <<b>> \\ <<b>> & ? \end{pmatrix}$$ "
        r"with the threshold $\tau = <<tau>>$, and no centring. Its present estimate has "
        "$<<guess>>$ in the gap. Carry out one more round: fill the gap from the estimate, and "
        "shrink the singular values.",
        Number(
            "The new estimate's entry in the gap",
            Fraction(top, 2),
            Slip("entries shrunk", max(a - tau, 0), "Shrink singular values, and not entries."),
            Slip("cut but not shrunk", Fraction(a + b, 2), "The surviving value is lowered too."),
            Slip("vectors not scaled", top, "A singular vector has length 1."),
            check=lambda a, b, guess, tau: _shrunk([[a, b], [b, guess]], tau)[1, 1],
        ),
        working=r"""
            The filled table stretches $(1, 1)$ by $<<a + b>>$, and $(1, -1)$ by $<<a - b>>$.
            Shrinking leaves $<<top>>$ and 0. The one remaining layer has
            $u_1 = v_1 = (1, 1) / \sqrt{2}$, so each of its entries is $<<top>> / 2$.""",
        values=locals(),
    )
