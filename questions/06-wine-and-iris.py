"""Pencil questions on units, loadings and classes."""

from fractions import Fraction

import numpy as np
from numpy.linalg import cholesky, eigh, eigvalsh, norm, solve
from scipy.optimize import brentq

from staffroom.questions import Choice, Number, Problem, Slip, template


def _table(C):
    """Centred rows whose covariance, dividing by their number, is C."""
    half = np.sqrt(len(C)) * cholesky(C).T
    return np.vstack([half, -half])


def _first_share(C):
    return eigvalsh(C)[-1] / np.trace(C)


@template("Two columns, standardised", needs="standardize")
def standardised_pair(draw):
    a, b = draw.shuffled(draw.pick([(4, 5), (5, 8), (2, 5), (5, 6), (3, 8), (4, 9)]))
    c = draw.sign() * draw.integer(2, a * b - 1)
    C, r = [[a**2, c], [c, b**2]], Fraction(c, a * b)
    top = 1 + abs(r)
    return Problem(
        "Two columns have the covariance matrix $<<C>>$. Both are standardised, and PCA is run.",
        Number(
            "The first component's share of the variance, from 0 to 1",
            top / 2,
            Slip("not standardised", _first_share(C), "That is the share in the original units."),
            Slip("the second share", 1 - top / 2, "The first component is the larger one."),
            Slip("not a share", top, "Divide by the total variance."),
            check=lambda C: _first_share(np.corrcoef(_table(C).T)),
        ),
        working=r"""
            The correlation is $\rho = <<c>> / (<<a>> \times <<b>>) = <<r>>$. Standardised, the
            covariance has 1 on its diagonal and $\rho$ off it, so its eigenvalues are
            $1 \pm \rho$. The larger is $<<top>>$, and of a total of 2 that is $<<top / 2>>$.""",
        values=locals(),
    )


def _tying_factor(first, second):
    X = _table(np.diag([first, second]))
    return brentq(lambda factor: np.var(X * [1, factor], axis=0) @ [1, -1], 1, 100)


@template("A change of unit")
def change_of_unit(draw):
    b = draw.integer(3, 9)
    a = draw.integer(b + 1, 15)
    draw.require(a % b)
    first, second, factor = a**2, b**2, Fraction(a, b)
    return Problem(
        "Two uncorrelated columns have the variances $<<first>>$ and $<<second>>$, in that order. "
        "A change of unit multiplies every entry of the second by $c > 0$. PCA is run without "
        "standardising.",
        Number(
            "Beyond what value of $c$ does the first component lie along the second column?",
            factor,
            Slip("ratio of variances", factor**2, "What does a factor of $c$ do to a variance?"),
            Slip("upside down", 1 / factor, "The second column has to grow."),
            check=_tying_factor,
        ),
        working=r"""
            With no correlation the components are the columns themselves, largest variance first.
            The second variance becomes $<<second>> c^2$, which passes $<<first>>$ at
            $c = <<factor>>$. The data say the same as before, yet PCA's answer has turned.""",
        values=locals(),
    )


def _correlation(P, Q):
    scores = _table(np.eye(3))
    return np.corrcoef(scores @ P, scores @ Q)[0, 1]


@template("Behind a biplot", needs="loadings")
def behind_biplot(draw):
    rows = [((1, 2, 2), 3), ((2, 3, 6), 7), ((1, 4, 8), 9), ((4, 4, 7), 9)]
    P, Q = (
        np.array([Fraction(draw.sign() * entry, length) for entry in draw.shuffled(row)])
        for row, length in (rows[0], draw.pick(rows[1:]))
    )
    terms, seen = P * Q, P[:2] @ Q[:2]
    cosine = seen / (norm(P[:2].astype(float)) * norm(Q[:2].astype(float)))
    return Problem(
        "A table of many standardised features has only three principal components with any "
        "variance. A loading is the correlation of a feature with a component's scores. Feature P "
        "has the loadings $<<P>>$, and feature Q has $<<Q>>$.",
        Number(
            "The correlation of P with Q",
            terms.sum(),
            Slip("two components only", seen, "A biplot hides the third component. It counts."),
            Slip("the biplot's angle", cosine, "That cosine is right only for arrows of length 1."),
            check=_correlation,
        ),
        working=r"""
            Each feature is a mixture of the standardised scores, with its loadings as weights, and
            the scores are uncorrelated. So the correlation is the dot product of the loadings:
            $<<terms[0]>> + <<terms[1]|bracket>> + <<terms[2]|bracket>> = <<terms|sum>>$.
            A biplot shows only the first two terms.""",
        values=locals(),
    )


def _pooled(variances, mean):
    within = _table(np.diag(variances))
    return np.cov(np.vstack([within + mean, within - mean]).T, bias=True)


def _axes_chosen(variances, mean):
    by_pca = np.argmax(abs(eigh(_pooled(variances, mean)).eigenvectors[:, -1]))
    by_lda = np.argmax(abs(solve(np.diag(variances), 2 * mean)))
    return [(by_pca, by_lda) == (i, j) for i in (0, 1) for j in (0, 1)]


@template("Two species", exam=True, needs="lda_accuracy")
def two_species(draw):
    by_pca, by_lda, d = draw.integer(0, 1), draw.integer(0, 1), draw.integer(3, 6)
    along = draw.integer(2, 20)
    across = along + (draw.integer(1, d**2 - 1) if by_pca == by_lda else d**2 + draw.integer(1, 30))
    order = 1 if by_lda == 0 else -1
    variances, mean, totals = [along, across][::order], [d, 0][::order], [along + d**2, across]
    totals, opposite = totals[::order], [-entry for entry in mean]
    return Problem(
        "Two equally numerous species have the means $<<mean>>$ and $<<opposite>>$ in features "
        "1 and 2. Within each species the features are uncorrelated, with the variances "
        "$<<variances|listed>>$, in that order. PCA sees all the specimens, unscaled, and LDA "
        "sees their species too. Every variance here divides by the number of specimens it covers.",
        Choice(
            "Along which features do PCA's first direction and LDA's direction lie?",
            [f"PCA along {i}, and LDA along {j}" for i in (1, 2) for j in (1, 2)],
            2 * by_pca + by_lda,
            Slip(
                "PCA finds classes",
                3 * by_lda if by_pca != by_lda else None,
                "PCA never sees the species, and follows the larger variance.",
            ),
            Slip(
                "within species only",
                2 * (1 - by_pca) + by_lda if by_pca == by_lda else None,
                "The distance between the species adds to the variance that PCA sees.",
            ),
            check=_axes_chosen,
        ),
        Number(
            "The variance of PCA's first component",
            max(totals),
            Slip("the smaller", min(totals), "Compare the two features over all the specimens."),
            Slip("whole gap squared", along + 4 * d**2, "Measure from the mean of all specimens."),
            check=lambda variances, mean: eigvalsh(_pooled(variances, mean))[-1],
        ),
        working=r"""
            The species differ only in feature $<<by_lda + 1>>$, so LDA takes that. Their means add
            $<<d>>^2$ to its variance, which makes the overall variances $<<totals|listed>>$. PCA
            takes the larger, in feature $<<by_pca + 1>>$.""",
        values=locals(),
    )


@template("Features that all agree", exam=True, needs="standardize")
def all_agree(draw):
    p, r = draw.pick([3, 4, 5, 6, 8, 10]), Fraction(draw.integer(1, 9), 10)
    top, shown = 1 + (p - 1) * r, float(r)
    return Problem(
        "A test has $<<p>>$ standardised items, and every two of them have the correlation "
        "$<<shown>>$. Its first principal component weighs all the items equally.",
        Number(
            "What fraction of the total variance lies along that component?",
            top / p,
            Slip("the correlation", r, "Even uncorrelated items would give it some variance."),
            Slip("diagonal forgotten", (p - 1) * r / p, "Each item's own variance counts too."),
            Slip("the eigenvalue", top, "That is its variance. What is the total?"),
            check=lambda p, shown: _first_share(np.where(np.eye(p), 1, shown)),
        ),
        working=r"""
            Each row of the correlation matrix adds up to
            $1 + <<p - 1>> \times <<shown>> = <<top|float>>$, so that is the eigenvalue of the
            vector of ones. The total variance is $<<p>>$, and the fraction is $<<top / p>>$.""",
        values=locals(),
    )
