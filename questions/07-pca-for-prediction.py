"""Pencil questions on PCA for prediction."""

from fractions import Fraction

import numpy as np
from numpy.linalg import lstsq, qr
from scipy.stats import zmap

from staffroom.questions import Number, Problem, Slip, template


@template("Scaling a test value", needs="scale_split")
def scale_test_value(draw):
    patterns = [((-7, -1, 1, 7), 5), ((-3, -1, 0, 1, 3), 2), ((-2, -2, -2, -2, 8), 4)]
    (offsets, sigma), mean = draw.pick(patterns), draw.integer(12, 40)
    train = [mean + offset for offset in draw.shuffled(offsets)]
    test = [mean + offset for offset in draw.sample(range(-11, 20), 2)]
    x, z = test[0], Fraction(test[0] - mean, sigma)
    return Problem(
        "A feature has the training values $<<train|listed>>$, and the test values "
        "$<<test|listed>>$. It is standardised for a model, in such a way that nothing leaks from "
        "the test set. Standard deviations divide by $n$.",
        Number(
            "What does the test value $<<x>>$ become?",
            z,
            Slip("its own statistics", 1 if x > test[1] else -1, "Learn nothing from test rows."),
            Slip("all rows pooled", zmap([x], train + test)[0], "That lets the test rows leak in."),
            Slip("divided by variance", z / sigma, "Divide by the standard deviation."),
            check=lambda train, x: zmap([x], train)[0],
        ),
        working=r"""
            The training values have the mean $<<mean>>$ and the variance $<<sigma**2>>$, so their
            standard deviation is $<<sigma>>$. Test values are scaled by those same numbers:
            $(<<x>> - <<mean>>) / <<sigma>> = <<z>>$.""",
        values=locals(),
    )


def _regress_on_two(s, dots, squares):
    """The coefficients on the first two scores, and the sum of squared residuals."""
    U = qr(np.random.default_rng(0).normal(size=(6, 4))).Q
    y = U @ [*dots, np.sqrt(squares - dots @ dots)]
    coefficients, (residual,), *_ = lstsq(U[:, :2] * s[:2], y)
    return coefficients, residual


@template("Regression on two components", needs="pcr_fit")
def two_components(draw):
    s = sorted(draw.sample(range(2, 13), 3), reverse=True)
    dots = [draw.sign() * size for size in draw.sample(range(1, 8), 3)]
    a, b, c = dots
    squares = a**2 + b**2 + c**2 + draw.integer(1, 20)
    left, coefficient = squares - a**2 - b**2, Fraction(b, s[1])
    return Problem(
        r"A centred table has the singular values $<<s|listed>>$. Its centred target has "
        r"$\lVert y_c \rVert^2 = <<squares>>$, and $u_j^\top y_c = <<dots|listed>>$ for "
        r"$j = 1, 2, 3$. Principal component regression with $k = 2$ gives the vector $\beta$ of "
        "coefficients.",
        Number(
            r"$v_2^\top \beta$, the coefficient along the second direction",
            coefficient,
            Slip("not divided", b, "The scores are $s_2 u_2$, and not $u_2$."),
            Slip("divided twice", coefficient / s[1], "The scores bring one factor of $s_2$ back."),
            Slip("multiplied", b * s[1], "Larger scores need a smaller coefficient."),
            check=lambda s, dots, squares: _regress_on_two(s, dots, squares)[0][1],
        ),
        Number(
            "The sum of the squared training residuals",
            left,
            Slip("third term only", c**2, "Some of $y_c$ lies outside all three directions."),
            Slip("all three kept", left - c**2, "Only two components are in the fit."),
            Slip("the part explained", a**2 + b**2, "That is what the fit removes."),
            check=lambda s, dots, squares: _regress_on_two(s, dots, squares)[1],
        ),
        working=r"""
            The scores $s_j u_j$ are perpendicular, so each is fitted alone, with the coefficient
            $u_j^\top y_c / s_j$. For $j = 2$ that is $<<coefficient>>$. Each takes
            $(u_j^\top y_c)^2$ off the squared error, whatever its singular value, which leaves
            $<<squares>> - <<a**2>> - <<b**2>> = <<left>>$.""",
        values=locals(),
    )


def _least_pooled(small, large, few, many):
    return min(np.repeat(errors, [small, large]).mean() for errors in (few, many))


@template("Folds of unequal size", needs="choose_k")
def unequal_folds(draw):
    small, large = draw.pick([(10, 30), (10, 40), (20, 80), (5, 15), (10, 20)])
    lead, a, b = draw.integer(2, 4), draw.integer(2, 12), draw.integer(2, 12)
    lag = draw.integer(lead + 1, lead * large // small - 1)
    winner, loser = [a + lag, b], [a, b + lead]
    few, many = draw.shuffled([winner, loser])
    sums = [small * one + large * other for one, other in (few, many)]
    error = Fraction(min(sums), small + large)
    return Problem(
        "Two folds, of $<<small>>$ and $<<large>>$ rows, are held out in turn. With $k = 2$, the "
        "mean squared errors of the small fold and the large one are $<<few>>$. With $k = 5$ they "
        "are $<<many>>$. You choose the $k$ with the least squared error summed over all held-out "
        "rows.",
        Number(
            "For that $k$, the mean squared error over all the held-out rows",
            error,
            Slip("mean of means", Fraction(sum(loser), 2), "The large fold has more of the rows."),
            Slip("the other k", Fraction(max(sums), small + large), "Weigh before you choose."),
            Slip("not divided", min(sums), "That is the sum. Divide by the number of rows."),
            check=_least_pooled,
        ),
        working=r"""
            Multiply each mean by its fold's size, and add. That gives $<<sums[0]>>$ for $k = 2$,
            and $<<sums[1]>>$ for $k = 5$. The lesser, over $<<small + large>>$ rows, is
            $<<error>>$. A plain mean of the two folds would have chosen the other $k$.""",
        values=locals(),
    )


def _pls_ratio(first, second, a, b):
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * np.sqrt([first, second])
    w = np.cov(X.T, X @ [a, b])[2, :2]
    return w[1] / w[0]


@template("A direction that sees the target", exam=True, needs="pls_fit")
def pls_direction(draw):
    second, first = sorted(draw.sample(range(2, 13), 2))
    a, b = draw.integer(2, 5), draw.sign() * draw.integer(2, 9)
    ratio = Fraction(second * b, first * a)
    return Problem(
        "The centred features $x_1$ and $x_2$ are uncorrelated, with variances $<<first>>$ and "
        "$<<second>>$. The target is exactly $y = <<a>> x_1 + <<b|bracket>> x_2$. Partial least "
        "squares, with no scaling, takes the unit vector $(w_1, w_2)$ whose scores have the "
        "greatest covariance with $y$.",
        Number(
            "The ratio $w_2 / w_1$",
            ratio,
            Slip("regression weights", Fraction(b, a), "That gives the greatest correlation."),
            Slip("PCA's direction", 0, "That direction ignores the target."),
            Slip("deviations used", b / a * (second / first) ** 0.5, "Work out each covariance."),
            check=_pls_ratio,
        ),
        working=r"""
            The direction lies along $X^\top y$, the features' covariances with the target. These
            are $<<a>> \times <<first>> = <<a * first>>$ and
            $<<b>> \times <<second>> = <<b * second>>$, so the ratio is $<<ratio>>$.""",
        values=locals(),
    )


def _prediction(mean, v, scores, targets, x):
    return np.polyval(np.polyfit(scores, targets, 1), x @ v - mean @ v)


@template("Predicting a new row", exam=True, needs="pcr_fit")
def new_row(draw):
    v, across = draw.orthogonal(2)
    mean = np.array([draw.integer(5, 30), draw.integer(5, 30)])
    z = 5 * draw.sign() * draw.integer(1, 3)
    x = mean + z * v + 5 * draw.sign() * across
    slope, level, d = draw.sign() * draw.integer(2, 3), draw.integer(30, 60), draw.integer(6, 9)
    scores, wobble = [-d, 0, d], draw.integer(1, 3)
    targets = [level - slope * d + wobble, level - 2 * wobble, level + slope * d + wobble]
    return Problem(
        "Three training rows have the mean $<<mean>>$ and the first principal direction $<<v>>$. "
        "Their scores on it are $<<scores|listed>>$, and their targets are $<<targets|listed>>$. "
        "The target is fitted to that score by least squares, with an intercept.",
        Number(
            "The prediction for the new row $<<x>>$",
            level + slope * z,
            Slip("no intercept", slope * z, "Add the mean of the training targets."),
            Slip("row not centred", level + slope * (x @ v), "Subtract the training mean first."),
            check=_prediction,
        ),
        working=r"""
            The scores are centred, so the intercept is the mean target, $<<level>>$. The slope is
            $\sum z_i y_i / \sum z_i^2 = <<slope>>$. Less the training mean, the new row is
            $<<x - mean>>$, whose score is $<<z>>$. The prediction is
            $<<level>> + <<slope|bracket>> \times <<z|bracket>> = <<level + slope * z>>$.""",
        values=locals(),
    )
