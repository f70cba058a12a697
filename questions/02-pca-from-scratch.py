"""Pencil questions on PCA from scratch."""

from fractions import Fraction

import numpy as np
from numpy.linalg import eigvalsh, norm

from staffroom.questions import Choice, Number, Problem, Slip, template


@template("Four points")
def four_points(draw):
    x, y = draw.integer(1, 6), draw.sign() * draw.integer(1, 6)
    mean, stretch = np.array([draw.integer(1, 9), draw.integer(1, 9)]), draw.integer(2, 3)
    long, short = stretch * np.array([x, y]), np.array([-y, x])
    X = np.array(draw.shuffled([mean + long, mean - long, mean + short, mean - short]))
    squares = 2 * int(long @ long)
    variance = Fraction(squares, 3)
    return Problem(
        "Each row of $X = <<X>>$ is a sample. Centre the samples, and sketch them.",
        Number(
            "The variance along the first principal component, dividing by $n - 1$",
            variance,
            Slip("divided by n", Fraction(squares, 4), "Divide by $n - 1$, which is 3."),
            Slip("not divided", squares, "That is the sum of the squared scores. Now divide."),
            Slip("total", np.trace(np.cov(X.T)), "That is the variance of both components."),
            check=lambda X: eigvalsh(np.cov(X.T))[-1],
        ),
        working=r"""
            The mean is $<<mean>>$. The centred samples are $\pm <<long>>$ and $\pm <<short>>$: two
            arms at a right angle, so $v_1$ lies along the longer. Two scores are 0, and the other
            two each have the square $<<squares // 2>>$. The variance is
            $<<squares>> / 3 \approx <<(squares / 3)|round(2)>>$.""",
        values=locals(),
    )


@template("A column entered twice")
def column_twice(draw):
    b = draw.integer(6, 40)
    a = draw.integer(b + 1, 3 * b)
    draw.require(a != 2 * b)
    top = max(a, 2 * b)
    return Problem(
        "A table has two uncorrelated columns, with variances $<<a>>$ and $<<b>>$. By mistake, a "
        "copy of the second is added as a third column. PCA is run without standardising.",
        Number(
            "The variance of the first principal component",
            top,
            Slip("a copy adds nothing", a if a < top else None, "The two copies vary together."),
            Slip("the copies win", 2 * b if a == top else None, "Compare with the first column."),
            Slip("not a unit vector", 4 * b, "The direction $(0, 1, 1)$ must have length 1."),
            Slip("total", a + 2 * b, "That is the variance of all the components together."),
            check=lambda a, b: eigvalsh([[a, 0, 0], [0, b, b], [0, b, b]])[-1],
        ),
        working=r"""
            The covariance is $<<[[a, 0, 0], [0, b, b], [0, b, b]]>>$. Along $(1, 0, 0)$ the
            variance is $<<a>>$. Along $(0, 1, 1) / \sqrt{2}$ it is $<<2 * b>>$, and along
            $(0, 1, -1) / \sqrt{2}$ it is 0. The largest of these is $<<top>>$.""",
        values=locals(),
    )


@template("Rebuilding a sample", needs="approximate")
def rebuild_sample(draw):
    v, w = draw.orthogonal(2)
    mean = np.array([draw.integer(1, 30), draw.integer(1, 30)])
    score, off = 5 * draw.sign() * draw.integer(1, 4), 5 * draw.sign() * draw.integer(1, 3)
    x, rebuilt = mean + score * v + off * w, mean + score * v
    uncentred = mean + (x @ v) * v
    return Problem(
        r"A PCA has the mean $\mu = <<mean>>$ and the first direction $v_1 = <<v>>$. "
        "The sample $x = <<x>>$ is rebuilt from its first score alone.",
        Number(
            "The first coordinate of the rebuilt sample",
            rebuilt[0],
            Slip("mean not added back", score * v[0], "Add the mean back at the end."),
            Slip("not centred", uncentred[0], "Subtract the mean before you take the score."),
            Slip("the score", score, "That is the score. Go that far along $v_1$ from the mean."),
            check=lambda mean, v, x: (mean + np.outer(v, v) @ (x - mean))[0],
        ),
        working=r"""
            Centred, the sample is $<<x - mean>>$. Its dot product with $v_1$ is the score,
            $<<score>>$. The rebuilt sample is $\mu + <<score|bracket>> v_1 = <<rebuilt>>$.""",
        values=locals(),
    )


@template("Between two components", exam=True, needs="variance_along")
def between_components(draw):
    second = draw.integer(1, 20)
    first = second + 5 * draw.integer(1, 8)
    c, s = (abs(entry) for entry in draw.orthogonal(2)[0])
    variance = c**2 * first + s**2 * second
    return Problem(
        "The two principal components of a table, $v_1$ and $v_2$, have variances $<<first>>$ and "
        "$<<second>>$. Every sample is projected onto $w = <<c>> v_1 - <<s>> v_2$.",
        Number(
            "The variance along $w$",
            variance,
            Slip("weights not squared", c * first + s * second, "Scaling by $c$ gives $c^2$."),
            Slip("subtracted", c**2 * first - s**2 * second, "A minus sign is squared away."),
            check=lambda first, second, c, s: [c, -s] @ np.diag([first, second]) @ [c, -s],
        ),
        working=r"""
            Scores on different components are uncorrelated, so their variances add, each times its
            squared weight: $<<c**2>> \times <<first>> + <<s**2>> \times <<second>> =
            <<variance>>$.""",
        values=locals(),
    )


def _further_out(first, second, P, Q):
    p, q = (norm(scores / np.sqrt([first, second])) for scores in (P, Q))
    return [p > q + 1e-9, q > p + 1e-9, np.isclose(p, q)]


@template("Further out after whitening", exam=True, needs="whiten")
def whitened_distance(draw):
    b = draw.integer(2, 4)
    a, further = draw.integer(b + 1, 9), draw.integer(0, 2)
    low, high = sorted(draw.sample(range(1, 7), 2))
    p, q = [(high, low), (low, high), (high, high)][further]
    first, second = a**2, b**2
    P, Q = (draw.sign() * p * a, 0), (0, draw.sign() * q * b)
    by_variances = 0 if p * b > q * a else 1 if p * b < q * a else 2
    draw.require(p * a > q * b)
    return Problem(
        "Two principal components have the variances $<<first>>$ and $<<second>>$. On them, "
        "in that order, sample P has the scores $<<P>>$, and sample Q has $<<Q>>$.",
        Choice(
            "Once the scores are whitened, which sample is further from the mean?",
            ["P", "Q", "They are equally far"],
            further,
            Slip("not whitened", 0 if further else None, "That is so before whitening."),
            Slip(
                "divided by variances",
                by_variances if by_variances != further else None,
                "Divide each score by a standard deviation, not by a variance.",
            ),
            check=_further_out,
        ),
        working=r"""
            Whitening divides the scores by the standard deviations, $<<a>>$ and $<<b>>$. That
            leaves P at a distance of $<<p>>$ from the mean, and Q at $<<q>>$.""",
        values=locals(),
    )
