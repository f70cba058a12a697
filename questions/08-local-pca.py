"""Pencil questions on local PCA."""

from fractions import Fraction
from itertools import product

import numpy as np
from numpy.linalg import lstsq, norm, qr, solve, svd

from staffroom.questions import Number, Problem, Slip, template


def _line_error(x, mean, direction):
    return lstsq(np.array(direction, dtype=float)[:, None], x - mean)[1][0]


def _error_by_nearest_mean(x, a, b, along_a, along_b):
    mean, direction = min([(a, along_a), (b, along_b)], key=lambda line: norm(x - line[0]))
    return _line_error(x, mean, direction)


def _least_error(x, a, b, along_a, along_b):
    return min(_line_error(x, a, along_a), _line_error(x, b, along_b))


@template("Two lines and a point", needs="assign_by_error")
def two_lines(draw):
    x = np.array([draw.integer(1, 9), draw.integer(1, 9)])
    lines = []
    for direction in draw.sample([(1, 1), (1, 2), (2, -1), (1, 3), (3, -1), (3, 4), (4, -3)], 2):
        d = np.array(direction)
        offset = np.array([draw.sign() * draw.integer(1, 7) for _ in "xy"])
        square, kept = int(offset @ offset), Fraction(int(offset @ d) ** 2, int(d @ d))
        lines.append({"d": d, "offset": offset, "square": square, "error": square - kept})
    near, far = sorted(lines, key=lambda line: line["square"])
    draw.require(near["square"] < far["square"] and near["error"] > far["error"] > 2)
    A, B = lines
    a, b, along_a, along_b = x - A["offset"], x - B["offset"], A["d"], B["d"]
    to_mean = "That is the squared distance to a mean. Measure to the line."
    return Problem(
        "Two local models are lines. Model A has the mean $<<a>>$ and runs along $<<along_a>>$. "
        "Model B has the mean $<<b>>$ and runs along $<<along_b>>$. The point $x = <<x>>$ is "
        "assigned to one model, and rebuilt as the nearest point of that line.",
        Number(
            "Its squared error if it goes to the nearer mean, as in k-means",
            near["error"],
            Slip("distance to the mean", near["square"], to_mean),
            Slip("the other model", far["error"], "Which mean is nearer to $x$?"),
            check=_error_by_nearest_mean,
        ),
        Number(
            "Its squared error if it goes to the model that rebuilds it best, as in VQPCA",
            far["error"],
            Slip("distance to the mean", far["square"], to_mean),
            Slip("the nearer mean", near["error"], "A line can pass close by from far away."),
            check=_least_error,
        ),
        working=r"""
            For an offset $r = x - \mu$ and a direction $d$, the squared error is
            $\lVert r \rVert^2 - (r^\top d)^2 / \lVert d \rVert^2$.

            - A: $r = <<A.offset>>$, $\lVert r \rVert^2 = <<A.square>>$, error $<<A.error>>$.
            - B: $r = <<B.offset>>$, $\lVert r \rVert^2 = <<B.square>>$, error $<<B.error>>$.

            The nearer mean gives $<<near.error>>$, and the better line gives $<<far.error>>$.""",
        values=locals(),
    )


def _cloud(n, sums):
    """Centred, uncorrelated columns with these sums of squares."""
    random = np.random.default_rng(0)
    return qr(np.c_[np.ones(n), random.normal(size=(n, len(sums)))]).Q[:, 1:] * np.sqrt(sums)


def _pca_error(X, k):
    return np.sum(svd(X - X.mean(axis=0)).S[k:] ** 2)


def _global_error(n, d, wide, tall):
    cloud = _cloud(n, [wide, tall])
    return _pca_error(np.vstack([cloud + [d, 0], cloud - [d, 0]]), 1)


@template("One line, or two", needs="local_pca")
def one_line_or_two(draw):
    n, d, wide = draw.integer(4, 10), draw.integer(2, 4), draw.integer(2, 30)
    tall = draw.integer(wide + 5, 99)
    spread = 2 * wide + 2 * n * d**2
    draw.require(spread != 2 * tall)
    error = min(spread, 2 * tall)
    return Problem(
        r"Two clusters of $<<n>>$ points each have the means $(\pm <<d>>, 0)$. Within each cluster "
        "the coordinates are uncorrelated, and their squared deviations from its mean add up to "
        "$<<wide>>$ in the first coordinate and $<<tall>>$ in the second.",
        Number(
            "The total squared error of all the points, with a PCA of $k = 1$ for each cluster",
            2 * wide,
            Slip("one cluster", wide, "Both clusters have an error."),
            Slip("the part kept", 2 * tall, "That lies along the lines, and is not lost."),
            check=lambda n, wide, tall: 2 * _pca_error(_cloud(n, [wide, tall]), 1),
        ),
        Number(
            "The same, with one PCA of $k = 1$ for all the points together",
            error,
            Slip("means ignored", 2 * wide, "The gap between the clusters is spread too."),
            Slip("the part kept", max(spread, 2 * tall), "PCA keeps the larger sum of squares."),
            check=_global_error,
        ),
        working=r"""
            Each local line is upright, and loses $<<wide>>$, which makes $<<2 * wide>>$. About the
            common mean the sums of squares are
            $<<2 * wide>> + <<2 * n>> \times <<d>>^2 = <<spread>>$ across, and $<<2 * tall>>$
            upright. One line keeps the larger, and loses $<<error>>$.""",
        values=locals(),
    )


def _equal_storage(whole, local, long, short):
    samples, _total = solve([[-long, 1], [-(short + 1), 1]], [whole, local])
    return samples


@template("Short codes, large models", needs="model_size")
def storage(draw):
    short, saved, features = draw.integer(2, 6), draw.integer(2, 9), 10 * draw.integer(2, 6)
    long = short + 1 + saved
    whole, local = features * (long + 1), draw.integer(3, 9) * features * (short + 1)
    samples, over = divmod(local - whole, saved)
    draw.require(samples >= 50 and not over)
    return Problem(
        "Two compressors rebuild samples equally well. A global PCA takes $<<whole>>$ numbers for "
        "its model, and $<<long>>$ scores for each sample. A local PCA takes $<<local>>$ numbers "
        "for all its models, and $<<short>>$ scores for each sample. Count everything that is "
        "needed to rebuild the samples. A score or a label counts as one number.",
        Number(
            "For how many samples do the two take equally many numbers?",
            samples,
            Slip(
                "labels forgotten",
                Fraction(local - whole, saved + 1),
                "Local scores are useless unless you know which model they belong to.",
            ),
            Slip("global model free", Fraction(local, saved), "The global model takes room too."),
            check=_equal_storage,
        ),
        working=r"""
            A local code is a label and $<<short>>$ scores, so it saves
            $<<long>> - <<short + 1>> = <<saved>>$ numbers a sample. The local models cost
            $<<local - whole>>$ more, which is repaid after
            $<<local - whole>> / <<saved>> = <<samples>>$ samples.""",
        values=locals(),
    )


def _least_total(height, place, first, second):
    points = np.vstack([first, second])
    errors = np.array(
        [[_line_error(x, [0, height], [1, 0]), _line_error(x, [place, 0], [0, 1])] for x in points]
    )
    return min(errors[range(6), labels].sum() for labels in product([0, 1], repeat=6))


@template("Half a round", exam=True, needs="vqpca")
def half_a_round(draw):
    height, place = draw.integer(4, 9), draw.integer(4, 9)
    clusters = []
    for _ in "AB":
        # Symmetric about its line's middle, so that the line is the cluster's own PCA.
        middle, off = draw.integer(-4, 4), draw.integer(1, 3)
        arm = 2 * off + draw.integer(0, 3)
        clusters.append(np.array([[-arm, -off], [0, 2 * off], [arm, -off]]) + [middle, 0])
    first, second = clusters[0] + [place, height], clusters[1][:, ::-1] + [place, height]
    other, own = np.vstack(clusters).T ** 2
    after = np.minimum(own, other)
    draw.require(after.sum() < own.sum())
    return Problem(
        "In the $(x, y)$ plane, cluster A holds the rows of $<<first>>$, and its fitted line is "
        "$y = <<height>>$. Cluster B holds the rows of $<<second>>$, and its line is "
        "$x = <<place>>$. VQPCA now gives each point to the cluster whose line is nearer. The "
        "lines are not yet refitted.",
        Number(
            "After that, the sum of the six squared distances from points to their own lines",
            after.sum(),
            Slip("nothing moved", own.sum(), "Some point is nearer to the other line."),
            Slip(
                "distances not squared",
                np.sqrt(after).sum(),
                "Square each distance before you add.",
            ),
            check=_least_total,
        ),
        working=r"""
            Take A's points and then B's. Their squared distances from their own lines are
            $<<own|listed>>$, and from the other line $<<other|listed>>$. Each point takes the
            lesser, so the sum falls from $<<own|sum>>$ to $<<after|sum>>$.""",
        values=locals(),
    )


def _best_sharing(m, n, first, second):
    A, B = _cloud(m, first * (m - 1)), _cloud(n, second * (n - 1))
    return min(_pca_error(A, k) + _pca_error(B, 3 - k) for k in (1, 2))


@template("A direction to spare", exam=True, needs="local_pca")
def spare_direction(draw):
    m, n = draw.shuffled([draw.pick([5, 6]), draw.pick([11, 21])])
    first, second = (sorted(draw.sample(range(1, 16), 3), reverse=True) for _ in "AB")
    gains, base = [(m - 1) * first[1], (n - 1) * second[1]], [sum(first[1:]), sum(second[1:])]
    start = (m - 1) * base[0] + (n - 1) * base[1]
    winner = draw.integer(0, 1)
    draw.require(gains[winner] > gains[1 - winner])
    return Problem(
        "In three dimensions, a cluster of $<<m>>$ points has the principal variances "
        "$<<first|listed>>$, and a cluster of $<<n>>$ points has $<<second|listed>>$. Each "
        "variance divides by one less than its cluster's size. One cluster is to be rebuilt from "
        "one of its own components, and the other from two. You choose which is which.",
        Number(
            "The least total squared error, over the points of both clusters",
            start - max(gains),
            Slip("the wrong cluster", start - min(gains), "A cluster's size counts too."),
            Slip(
                "variances added",
                sum(base) - max(first[1], second[1]),
                "Turn each variance into a sum of squares first.",
            ),
            Slip("one component each", start, "One of the clusters gets a second component."),
            check=_best_sharing,
        ),
        working=r"""
            With one component each, the error is
            $<<m - 1>> \times <<base[0]>> + <<n - 1>> \times <<base[1]>> = <<start>>$. A second
            would save $<<gains[0]>>$ in the first cluster, or $<<gains[1]>>$ in the other. The
            larger saving leaves $<<start - gains|max>>$.""",
        values=locals(),
    )
