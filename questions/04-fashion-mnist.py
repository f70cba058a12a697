"""Pencil questions on probabilistic PCA."""

from fractions import Fraction

import numpy as np
from numpy.linalg import eigh, eigvalsh, inv, norm, solve

from staffroom.questions import Choice, Number, Problem, Slip, template


def _fit(eigenvalues):
    """The noise that keeps the total variance, and the length of the longer column of W."""
    values = eigvalsh(np.diag(eigenvalues))
    matching = [[1, 0, 1], [0, 1, 1], [1, 1, len(values)]]
    longer, _, noise = solve(matching, [values[-1], values[-2], values.sum()])
    return noise, np.sqrt(longer)


@template("Fitting the model", needs="ppca_fit")
def fit_model(draw):
    tail = sorted(draw.sample(range(1, 25), 3))
    noise = Fraction(sum(tail), 3)
    second = tail[-1] + draw.integer(1, 9)
    first = draw.integer(second + 5, 99)
    eigenvalues = [*tail, second, first]
    return Problem(
        r"For the covariance of a table with five columns, `eigh` gives the eigenvalues "
        r"$<<eigenvalues|listed>>$. You fit probabilistic PCA, $x = \mu + Wz + \text{noise}$, with "
        "a standard normal code $z$ of two entries. Take the best fit in which the two columns of "
        "$W$ lie along principal directions.",
        Number(
            r"The variance $\sigma^2$ of the noise in one feature",
            noise,
            Slip("tail summed", sum(tail), "The noise has this variance in each direction."),
            Slip("divided by p", Fraction(sum(tail), 5), "How many directions are discarded?"),
            Slip(
                "wrong end",
                Fraction(sum(eigenvalues[2:]), 3),
                "The model keeps the largest eigenvalues, and `eigh` lists them last.",
            ),
            check=lambda eigenvalues: _fit(eigenvalues)[0],
        ),
        Number(
            "The squared length of the longer column of $W$",
            first - noise,
            Slip("noise not removed", first, "The noise supplies some of that variance."),
            Slip("a unit vector", 1, "The code has variance 1, so $W$ must carry the scale."),
            Slip("the shorter column", second - noise, "That is the other column."),
            check=lambda eigenvalues: _fit(eigenvalues)[1] ** 2,
        ),
        working=r"""
            The three smallest eigenvalues are discarded, and the noise is their mean:
            $\sigma^2 = <<noise>>$. Along $v_1$ the model's variance is the squared length of the
            column plus $\sigma^2$, and this must be $<<first>>$. So the squared length is
            $<<first>> - <<noise>> = <<first - noise>>$.""",
        values=locals(),
    )


def _covariance(W, noise):
    """A sample is a linear map of the code and the noise, which are independent."""
    mixing = np.column_stack([W, np.sqrt(noise) * np.eye(len(W))])
    return mixing @ mixing.T


@template("What the model generates", needs="ppca_fit")
def generated_covariance(draw):
    W = np.array([[draw.sign() * draw.integer(1, 6) for _ in range(2)] for _ in range(3)])
    noise = draw.integer(2, 9)
    own, shared = W[0] @ W[0], W[0] @ W[1]
    return Problem(
        r"Images of three pixels are generated as $x = \mu + Wz + \text{noise}$, with $W = <<W>>$. "
        "The two entries of $z$ have variance 1, the noise has variance $<<noise>>$ in each pixel, "
        "and all of these are independent.",
        Number(
            "The variance of the first pixel",
            own + noise,
            Slip("noise left out", own, "The noise adds to each pixel's variance."),
            Slip("column for row", W[:, 0] @ W[:, 0] + noise, "A pixel has a row of $W$."),
            check=lambda W, noise: _covariance(W, noise)[0, 0],
        ),
        Number(
            "The covariance of the first and second pixels",
            shared,
            Slip("noise shared", shared + noise, "The two pixels have independent noise."),
            Slip("columns for rows", W[:, 0] @ W[:, 1], "A pixel has a row of $W$."),
            check=lambda W, noise: _covariance(W, noise)[0, 1],
        ),
        working=r"""
            The covariance is $W W^\top + \sigma^2 I$. The first row of $W$ has the squared length
            $<<own>>$, so the variance is $<<own>> + <<noise>> = <<own + noise>>$. Off the diagonal
            the noise adds nothing, which leaves the dot product of the first two rows,
            $<<shared>>$.""",
        values=locals(),
    )


@template("How sure is the code?", needs="ppca_posterior")
def posterior_variance(draw):
    w = np.array([draw.sign() * draw.integer(1, 4) for _ in range(3)])
    noise, squared = draw.integer(2, 20), int(w @ w)
    variance = Fraction(noise, squared + noise)
    return Problem(
        r"In the model $x = \mu + wz + \text{noise}$, the code $z$ is one standard normal number, "
        "and $w = <<w>>$. The noise is normal and independent, with variance $<<noise>>$ in each "
        "entry. You observe one $x$.",
        Number(
            "The posterior variance of $z$",
            variance,
            Slip("prior forgotten", Fraction(noise, squared), "The prior narrows it too."),
            Slip("noise factor lost", variance / noise, "More noise must leave you less sure."),
            Slip("the part explained", 1 - variance, "That is how far the variance has fallen."),
            check=lambda w, noise: 1 - w @ solve(_covariance(w, noise), w),
        ),
        working=r"""
            The posterior variance is $\sigma^2 / (w^\top w + \sigma^2)$, whichever $x$ is
            seen. Here $w^\top w = <<squared>>$, so it is
            $<<noise>> / (<<squared>> + <<noise>>) = <<variance>>$. The prior variance was 1.""",
        values=locals(),
    )


def _equally_dense(length, noise, along):
    w = length * np.array([0.6, 0.8])
    precision = inv(_covariance(w, noise))
    P, across = along * w / norm(w), eigh(np.outer(w, w)).eigenvectors[:, 0]
    return np.sqrt((P @ precision @ P) / (across @ precision @ across))


@template("Equally likely points", exam=True, needs="ppca_fit")
def equally_likely(draw):
    *legs, spread = draw.pick([(3, 4, 5), (6, 8, 10), (5, 12, 13), (9, 12, 15)])
    length, sigma = draw.shuffled(legs)
    noise, along = sigma**2, draw.integer(2, 30)
    across = Fraction(along * sigma, spread)
    return Problem(
        "A probabilistic PCA model has a standard normal code, a single column of weights of "
        "length $<<length>>$, and a noise variance of $<<noise>>$. Point P lies $<<along>>$ from "
        "the mean, in the direction of that column. Point Q lies in a perpendicular direction "
        "from the mean, and the model gives it the same probability density as P.",
        Number(
            "How far is Q from the mean?",
            across,
            Slip("equally far", along, "The density falls faster in one of the two directions."),
            Slip("no noise along W", Fraction(along * sigma, length), "Noise acts along $W$ too."),
            Slip("ratio of variances", across * sigma / spread, "Compare standard deviations."),
            check=_equally_dense,
        ),
        working=r"""
            Along the column the variance is $<<length>>^2 + <<noise>> = <<spread>>^2$, and across
            it only $<<sigma>>^2$. Equal densities lie equally many standard deviations out, so the
            distance is $<<along>> \times <<sigma>> / <<spread>> = <<across>>$.""",
        values=locals(),
    )


def _same_distribution(W, A, B, C, D):
    return [np.allclose(_covariance(W, 1), _covariance(other, 1)) for other in (A, B, C, D)]


@template("Other weights", exam=True, needs="ppca_fit")
def other_weights(draw):
    W = np.array([draw.sign() * size for size in draw.sample(range(1, 8), 4)]).reshape(2, 2)
    turned = W[:, ::-1] * [draw.sign(), draw.sign()]
    rows_swapped, row_negated = W[::-1] * draw.sign(), W * [[1], [-1]]
    draw.require(W[0] @ W[1] != 0 and W[0] @ W[0] != W[1] @ W[1])
    order = draw.shuffled(range(4))
    A, B, C, D = ([turned, rows_swapped, row_negated, W.T][index] for index in order)
    product = W @ W.T
    return Problem(
        "A probabilistic PCA model decodes standard normal codes $z$ as $Wz$, with $W = <<W>>$, "
        "and then adds its mean and its noise. Those two stay as they are.",
        Choice(
            "Which matrix, in place of $W$, generates data with the same distribution?",
            ["$<<A>>$", "$<<B>>$", "$<<C>>$", "$<<D>>$"],
            order.index(0),
            Slip("rows swapped", order.index(1), "That exchanges the features, not the codes."),
            Slip("a row negated", order.index(2), "That reverses the features' correlation."),
            Slip("transposed", order.index(3), r"$W^\top W$ is not $W W^\top$."),
            check=_same_distribution,
        ),
        working=r"""
            The weights enter the distribution only through $W W^\top = <<product>>$. Swapping or
            negating columns merely renames the codes, so $<<turned>>$ gives the same product.
            Each of the others changes it.""",
        values=locals(),
    )
