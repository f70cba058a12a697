"""Pencil questions on analyses that mislead."""

from fractions import Fraction
from itertools import combinations, product
from math import gcd

import numpy as np
from numpy.linalg import eigvalsh, svd
from scipy.spatial import KDTree

from staffroom.questions import Choice, Number, Problem, Slip, template


def _expected_accuracy(scans, held_out):
    plants = np.repeat(np.arange(len(held_out)), scans)
    tested = np.concatenate([np.arange(scans) < count for count in held_out])
    return np.where(np.isin(plants[tested], plants[~tested]), 1, 0.5).mean()


@template("Several scans of each plant", needs="grouped_folds")
def repeated_scans(draw):
    scans, whole = draw.integer(3, 8), draw.integer(1, 4)
    held_out = draw.shuffled(
        [scans] * whole + [draw.integer(1, scans - 1) for _ in range(6 - whole)]
    )
    total, unseen = sum(held_out), scans * whole
    seen = total - unseen
    accuracy = Fraction(2 * seen + unseen, 2 * total)
    return Problem(
        "Six plants of a crop are scanned $<<scans>>$ times each. Plant by plant, the numbers of "
        "scans held out for testing are $<<held_out|listed>>$. All other scans are for training. "
        "A scan shows which plant it is, but nothing of its health. So a classifier of health gets "
        "a test scan right if it trained on any scan of that plant, and is otherwise right half "
        "of the time.",
        Number(
            "Its expected accuracy on these test scans, from 0 to 1",
            accuracy,
            Slip(
                "chance",
                Fraction(1, 2),
                "That would be so if no tested plant were in the training set.",
            ),
            Slip("no lucky guesses", Fraction(seen, total), "Half of the guesses are right."),
            Slip("plants counted", 1 - Fraction(whole, 12), "Accuracy counts scans."),
            check=_expected_accuracy,
        ),
        working=r"""
            A plant is new only if all $<<scans>>$ of its scans are held out. That covers
            $<<unseen>>$ test scans, and the other $<<seen>>$ are recognised. The accuracy is
            $(<<seen>> + <<unseen>> / 2) / <<total>> = <<accuracy>>$, from a classifier that knows
            nothing of health.""",
        values=locals(),
    )


def _first_variance(a, h, counts, weights):
    places = np.repeat([[-a, 0], [a, 0], [0, h]], counts, axis=0)
    return eigvalsh(np.cov(places.T, aweights=np.repeat(weights, counts), bias=True))[-1]


@template("Who was sampled", needs="balanced_directions")
def who_was_sampled(draw):
    ratio, few = draw.pick([2, 3, 4]), draw.pick([5, 10, 20])
    a, many, share = draw.integer(3, 14), ratio * few, Fraction(1, 2 * ratio + 1)
    h = draw.integer(2 * a - 1, 3 * a)
    draw.require(3 * a**2 < h**2 < a**2 / share and h <= 30)
    across, upright = (1 - share) * a**2, share * (1 - share) * h**2
    level, balanced = Fraction(2 * a**2, 3), Fraction(2 * h**2, 9)
    draw.require(across != balanced)
    return Problem(
        r"A survey has $<<many>>$ birds at each of the two points $(\pm <<a>>, 0)$, and $<<few>>$ "
        "at $(0, <<h>>)$. A variance here is a weighted mean of squared deviations from the "
        "weighted mean, with weights that add up to 1.",
        Number(
            "The variance of the first component, if every bird has the same weight",
            across,
            Slip("the other axis", upright, "The far group is small. Compare the two axes."),
            Slip("third group left out", a**2, "The third group's birds count, with deviation 0."),
            check=lambda a, h, many, few: _first_variance(a, h, [many, many, few], [1, 1, 1]),
        ),
        Number(
            "The same, if each of the three groups has the same total weight",
            balanced,
            Slip("the same axis", level, "The weights may change which axis comes first."),
            Slip("not centred", Fraction(h**2, 3), "The weighted mean is not at the origin."),
            check=lambda a, h, many, few: _first_variance(
                a, h, [many, many, few], [few, few, many]
            ),
        ),
        working=r"""
            By symmetry the components are the two axes. If the third group has the weight $f$,
            their variances are $<<a**2>> (1 - f)$ and $<<h**2>> f (1 - f)$. With $f = <<share>>$
            these are $<<across>>$ and $<<upright>>$. With $f = 1/3$ they are $<<level>>$ and
            $<<balanced>>$. The birds are the same, yet the first axis has turned.""",
        values=locals(),
    )


def _nearest(points):
    """Each point's nearest other, counted from 1, or 0 if there is a tie."""
    squares = ((points[:, None] - points) ** 2).sum(axis=2)
    order = np.argsort(squares, axis=1)
    return [
        0 if row[i] == row[j] else i + 1 for row, (_, i, j, *_) in zip(squares, order, strict=True)
    ]


def _neighbours_kept(X):
    real, mapped = (KDTree(each).query(each, k=2)[1][:, 1] for each in (X, X[:, :1]))
    return [np.sum(real == mapped) == count for count in range(4)]


@template("Neighbours on a map", needs="neighbours_kept")
def neighbours_on_map(draw):
    kept = draw.integer(0, 3)
    # The points are drawn again, and the answer is not, so that each answer is as likely.
    while True:
        X = np.array([draw.sample(range(10), 4), [draw.integer(0, 9) for _ in range(4)]]).T
        real, mapped = _nearest(X), _nearest(X[:, :1])
        if 0 in real + mapped or sum(np.equal(real, mapped)) != kept:
            continue
        place = np.argsort(np.argsort(X[:, 0]))
        adjacent = sum(abs(place[i] - place[real[i] - 1]) == 1 for i in range(4))
        if kept % 2 or kept < adjacent < 4:  # so that one of the first two slips applies
            break
    same = [i for i in range(4) if real[i] == mapped[i]]
    pairs = sum(real[i] == j + 1 and real[j] == i + 1 for i, j in combinations(same, 2))
    mutual = "Two points that are each other's nearest both count."
    return Problem(
        "The rows of $X = <<X>>$ are four points in the plane. A map keeps only their first "
        "coordinate. Distances are Euclidean. A sketch will help.",
        Choice(
            "How many of the points have the same nearest other point on the map as in the plane?",
            ["0", "1", "2", "3"],
            kept,
            Slip(
                "the lost ones counted",
                4 - kept if kept % 2 else None,
                "Count the points whose neighbour stays the same.",
            ),
            Slip(
                "either side counted",
                None if kept % 2 else adjacent,
                "On the map a point may have another on each side. Only the nearer one counts.",
            ),
            Slip("a pair counted once", kept - 1 if pairs == 1 else None, mutual),
            check=_neighbours_kept,
        ),
        working=r"""
            Number the rows from 1. In the plane their nearest others are $<<real|listed>>$, and on
            the map they are $<<mapped|listed>>$. The lists agree in $<<kept>>$ of the four places.
            A projection never lengthens a distance, but it can bring far points close.""",
        values=locals(),
    )


def _share(X):
    s = svd(X - X.mean(axis=0)).S
    return s[0] ** 2 / (s @ s)


@template("Two rising wells", exam=True, needs="step_share")
def rising_wells(draw):
    a, b = draw.sample(range(1, 10), 2)
    drift = np.array([draw.integer(3, 9), draw.integer(3, 9)])
    draw.require(gcd(a, b) == 1 and max(a, b) < 4 * min(a, b))
    wobbles = np.array(draw.shuffled([[a, b], [a, -b], [-a, b], [-a, -b]]))
    steps = drift + wobbles
    X = np.cumsum([[draw.integer(15, 25), draw.integer(15, 25)], *steps], axis=0)
    share, raw = Fraction(max(a, b) ** 2, a**2 + b**2), svd(steps).S ** 2
    return Problem(
        "The rows of $X = <<X>>$ are five successive weeks, and its columns are the levels of two "
        "wells. To test for a shared movement, PCA is run on the four changes from one week to the "
        "next, centred but not standardised.",
        Number(
            "What fraction of the changes' variance does their first component hold?",
            share,
            Slip("levels used", _share(X), "Take the differences between successive rows first."),
            Slip("changes not centred", raw[0] / raw.sum(), "Subtract the mean change."),
            Slip("values not squared", Fraction(max(a, b), a + b), "Variances are squares."),
            check=lambda X: _share(np.diff(X, axis=0)),
        ),
        working=r"""
            The mean change is $<<drift>>$, and the centred changes are $<<wobbles>>$. These columns
            are uncorrelated, so they are the components, with sums of squares $<<4 * a**2>>$ and
            $<<4 * b**2>>$. The larger holds $<<share>>$. Both wells rise, yet beyond their steady
            drifts they share nothing.""",
        values=locals(),
    )


def _lucky_markers(n, markers):
    patterns = np.array(list(product([0, 1], repeat=n)))
    errors = np.sum(patterns != np.arange(n) % 2, axis=1)
    return markers * np.mean(np.minimum(errors, n - errors) <= 1)


@template("Markers that look good", exam=True, needs="honest_predictions")
def lucky_markers(draw):
    n, times = draw.pick([6, 8, 10]), draw.integer(2, 15)
    patterns = 2**n
    markers, lucky = times * patterns // 2, times * (n + 1)
    return Problem(
        "A study has $<<n>>$ patients, half of them ill, and $<<markers>>$ markers. Each marker is "
        "present or absent in each patient by the toss of a fair coin, independently of everything "
        "else. A marker is shortlisted if either of the rules “present means ill” and “absent "
        "means ill” misjudges at most one of the patients.",
        Number(
            "The expected number of markers on the shortlist",
            lucky,
            Slip("one rule only", Fraction(lucky, 2), "A marker may point either way."),
            Slip("perfect markers only", times, "One patient may be misjudged."),
            Slip("exactly one error", times * n, "A marker with no error is shortlisted too."),
            check=_lucky_markers,
        ),
        working=r"""
            A marker has $2^{<<n>>} = <<patterns>>$ equally likely patterns. For each rule, one is
            perfect and $<<n>>$ have one error, so $<<2 * (n + 1)>>$ patterns pass. That gives
            $<<markers>> \times <<2 * (n + 1)>> / <<patterns>> = <<lucky>>$ markers. Each would
            look excellent in folds of these patients, and be worthless on new ones.""",
        values=locals(),
    )
