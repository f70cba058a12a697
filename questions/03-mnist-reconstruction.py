"""Pencil questions on rebuilding and cleaning images."""

from itertools import accumulate

import numpy as np
from numpy.linalg import norm, qr

from staffroom.questions import Choice, Number, Problem, Slip, template


def _directions(p):
    """Orthonormal columns in general position."""
    return qr(np.random.default_rng(0).normal(size=(p, p))).Q


def _first_to_reach(variances, total, percent):
    reached = np.cumsum(variances) / total >= percent / 100
    return [np.argmax(reached) + 1 == k for k in (2, 3, 4, 5)]


@template("Enough components", needs="components_needed")
def enough_components(draw):
    k, total = draw.integer(2, 5), draw.pick([120, 140, 160, 180, 200])
    variances = [draw.integer(low, low + 6) for low in (34, 26, 19, 12, 5)]
    sums = list(accumulate(variances))
    targets = [t for t in range(25, 100, 5) if 100 * sums[k - 2] < t * total < 100 * sums[k - 1]]
    draw.require(targets and sums[-1] < total)
    percent = draw.pick(targets)
    needed = percent * total // 100
    by_five = 1 + sum(100 * each < percent * sums[-1] for each in sums)
    return Problem(
        "A set of images has many principal components, whose five largest variances are "
        "$<<variances|listed>>$. The total variance of all its pixels is $<<total>>$.",
        Choice(
            r"What is the least number of components that hold at least $<<percent>>\%$ of that?",
            ["2", "3", "4", "5"],
            k - 2,
            Slip(
                "tail forgotten",
                by_five - 2 if 2 <= by_five < k else None,
                "The whole is more than these five: the other components have variance too.",
            ),
            Slip(
                "one short",
                k - 3 if k > 2 and by_five != k - 1 else None,
                "Count the component that takes the running total past the target.",
            ),
            Slip(
                "one too many",
                k - 1 if k < 5 else None,
                "Stop at the first running total that reaches the target.",
            ),
            check=_first_to_reach,
        ),
        working=r"""
            The variances of all the components add up to those of all the pixels, so the target is
            $<<percent>>\%$ of $<<total>>$, which is $<<needed>>$. The running totals are
            $<<sums|listed>>$. It takes $<<k>>$ components to reach it.""",
        values=locals(),
    )


def _noise_kept(p, k, noise):
    V = _directions(p)[:, :k]
    return np.trace(V @ V.T @ (noise * np.eye(p)) @ V @ V.T)


@template("Noise after projecting", needs="denoise")
def surviving_noise(draw):
    p, k, noise = draw.pick([36, 49, 64, 81]), draw.integer(3, 16), draw.integer(2, 9)
    return Problem(
        "An image of $<<p>>$ pixels is rebuilt exactly by a PCA model with $<<k>>$ components. "
        "Independent noise of mean 0 and variance $<<noise>>$ is added to each pixel, and the "
        "noisy image is rebuilt by the same model.",
        Number(
            "The expected squared error of the result against the clean image, summed over pixels",
            k * noise,
            Slip("all the noise", p * noise, "That is the distance before projecting."),
            Slip("the noise removed", (p - k) * noise, "That is the part that is thrown away."),
            Slip("variance squared", k * noise**2, "A variance is a square already."),
            Slip("nothing left", 0, "Noise along the kept directions looks just like an image."),
            check=_noise_kept,
        ),
        working=r"""
            Such noise has the variance $<<noise>>$ along every unit direction, and not only along
            the pixels. The projection keeps all of the clean image, and the noise along $<<k>>$
            perpendicular directions: $<<k>> \times <<noise>> = <<k * noise>>$.""",
        values=locals(),
    )


def _change_on_rebuilding(v1, v2, jump):
    V = np.column_stack([v1, v2])
    return V @ np.linalg.lstsq(V, [jump, 0, 0])[0]


@template("One bad pixel", needs="reconstruct")
def bad_pixel(draw):
    v1, v2, _ = draw.orthogonal(3)
    jump = 3 * draw.sign() * draw.integer(2, 15)
    z1, z2 = jump * v1[0], jump * v2[0]
    change = z1 * v1 + z2 * v2
    return Problem(
        "Images of three pixels are rebuilt from two principal components, $v_1 = <<v1>>$ and "
        "$v_2 = <<v2>>$. A fault adds $<<jump>>$ to the first pixel of an image, before it is "
        "rebuilt. Nothing is clipped. Give each change with its sign.",
        Number(
            "The change that the fault makes to the first pixel of the rebuilt image",
            change[0],
            Slip("passed straight through", jump, "Only the part along $v_1$ and $v_2$ is kept."),
            Slip("one component", z1 * v1[0], "The fault changes the second score too."),
            Slip("the part removed", jump - change[0], "That is what the projection takes away."),
            check=lambda v1, v2, jump: _change_on_rebuilding(v1, v2, jump)[0],
        ),
        Number(
            "The change that it makes to the second pixel of the rebuilt image",
            change[1],
            Slip("no spreading", 0, "A changed score changes every pixel that its component has."),
            Slip("one component", z1 * v1[1], "The fault changes the second score too."),
            check=lambda v1, v2, jump: _change_on_rebuilding(v1, v2, jump)[1],
        ),
        working=r"""
            Rebuilding is linear about the mean, so follow the fault $<<[jump, 0, 0]>>$ alone. Its
            dot products with $v_1$ and $v_2$ change the scores by $<<z1>>$ and $<<z2>>$. The
            rebuilt image changes by $<<z1>> v_1 + <<z2|bracket>> v_2$, which is $<<change>>$:
            the fault is smaller, but it has spread.""",
        values=locals(),
    )


def _cleaning_errors(variances, noise):
    """The expected squared error for k = 1, 2, and so on."""
    V = _directions(len(variances))
    C, identity = V @ np.diag(variances) @ V.T, np.eye(len(V))
    projections = (V[:, :k] @ V[:, :k].T for k in range(1, len(V) + 1))
    return np.array([np.trace((identity - P) @ C + noise * P) for P in projections])


def _best_count(variances, noise):
    errors = _cleaning_errors(variances, noise)
    return np.isclose(errors[:4], errors.min())


@template("Cleaning as well as possible", exam=True, needs="denoise")
def best_cleaning(draw):
    k, noise = draw.integer(1, 4), draw.integer(6, 15)
    kept = sorted(draw.sample(range(noise + 1, 60), k), reverse=True)
    dropped = sorted(draw.sample(range(1, noise), 5 - k), reverse=True)
    variances, lost = kept + dropped, sum(dropped)
    by_rule = 1 + sum(10 * each < 9 * sum(variances) for each in accumulate(variances))
    return Problem(
        "Clean signals have five entries, and their principal components have the variances "
        "$<<variances|listed>>$. A sensor disturbs every entry independently, with mean 0 and "
        "variance $<<noise>>$. Its readings are projected on the first $k$ clean components, about "
        "the clean mean. The error is the squared distance from the clean signal.",
        Choice(
            "Which $k$ gives the least expected error?",
            ["1", "2", "3", "4"],
            k - 1,
            Slip(
                "the 90% rule",
                by_rule - 1 if by_rule not in (k, 5) else None,
                "A share of the clean variance takes no account of the sensor.",
            ),
            check=_best_count,
        ),
        Number(
            "That least expected error",
            lost + k * noise,
            Slip("lost signal only", lost, "Each kept direction lets some disturbance in."),
            Slip("noise only", k * noise, "Each dropped direction loses some signal."),
            Slip("dropped noise counted", lost + (5 - k) * noise, "Which disturbance remains?"),
            check=lambda variances, noise: _cleaning_errors(variances, noise).min(),
        ),
        working=r"""
            Keeping a component costs the disturbance along it, $<<noise>>$, and dropping it costs
            its own variance. So keep those above $<<noise>>$, which makes $k = <<k>>$. The dropped
            variance is $<<lost>>$, and the error is
            $<<lost>> + <<k>> \times <<noise>> = <<lost + k * noise>>$.""",
        values=locals(),
    )


def _rebuilt_apart(P, Q, k, longer):
    V, mean = _directions(9), np.arange(9)
    return norm((mean + V[:, :k] @ P[:k]) - (mean + V[:, :longer] @ Q[:longer])) ** 2


@template("Two rebuilt pictures", exam=True, needs="reconstruct")
def two_rebuilt(draw):
    P, Q = (np.array([draw.sign() * draw.integer(1, 5) for _ in range(5)]) for _ in "PQ")
    k, longer = sorted(draw.sample([2, 3, 4], 2))
    cut_p, cut_q = P * (np.arange(5) < k), Q * (np.arange(5) < longer)
    gap = cut_p - cut_q
    return Problem(
        "Under one PCA, with orthonormal directions, the first five scores of picture P are "
        "$<<P>>$, and those of picture Q are $<<Q>>$. P is rebuilt from its first $<<k>>$ scores, "
        "and Q from its first $<<longer>>$. Neither is clipped.",
        Number(
            "The sum over all pixels of the squared difference between the two rebuilt pictures",
            gap @ gap,
            Slip("shared scores only", gap[:k] @ gap[:k], "Q has detail that P now lacks."),
            Slip("all five scores", (P - Q) @ (P - Q), "A dropped score counts as 0."),
            Slip("root taken", norm(gap), "That is the distance, and its square is wanted."),
            check=_rebuilt_apart,
        ),
        working=r"""
            The mean cancels, and orthonormal directions keep distances, so compare the scores with
            0 for each that is dropped. They differ by $<<gap>>$, whose squares add up to
            $<<(gap * gap)|sum>>$.""",
        values=locals(),
    )
