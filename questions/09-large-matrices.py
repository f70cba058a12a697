"""Pencil questions on methods for large matrices."""

from fractions import Fraction

import numpy as np
from numpy.linalg import norm, qr

from staffroom.questions import Number, Problem, Slip, template


def _estimate_after(steps, C, x):
    for _ in range(steps):
        x = C @ x / norm(C @ x)
    return x @ C @ x


@template("One power step", needs="power_iteration")
def one_step(draw):
    a, b, d = draw.integer(1, 6), draw.sign() * draw.integer(1, 4), draw.integer(2, 9)
    draw.require(a * d > b**2)
    C, start = np.array([[a, b], [b, d]]), np.array(draw.pick([(1, 0), (0, 1), (1, 1), (1, -1)]))
    y = C @ start
    top, square = int(y @ C @ y), int(y @ y)
    draw.require(square <= 60)
    again, estimate = C @ y, Fraction(top, square)
    return Problem(
        "Power iteration on $C = <<C>>$ starts from $<<start>>$. One step multiplies by $C$, and "
        "scales the result to a unit vector $v$.",
        Number(
            r"The estimate $v^\top C v$ of the largest eigenvalue, after that one step",
            estimate,
            Slip("not scaled", top, "The vector must have length 1."),
            Slip("scaled only once", top / square**0.5, "$v$ stands in the formula twice."),
            Slip("no step taken", _estimate_after(0, C, start / norm(start)), "Multiply first."),
            check=lambda C, start: _estimate_after(1, C, start),
        ),
        working=r"""
            The product is $y = <<y>>$, with $y^\top y = <<square>>$. There is no need for a root,
            as $v^\top C v = y^\top C y / y^\top y$. With $Cy = <<again>>$, that is
            $<<top>> / <<square>>$, or $<<(top / square)|round(2)>>$ to two decimals.""",
        values=locals(),
    )


@template("Where the iteration ends", needs="power_iteration")
def limit_of_iteration(draw):
    diagonal = draw.sample(range(2, 41), 5)
    order = sorted(range(5), key=lambda j: -diagonal[j])
    present = sorted(draw.sample(range(1, 5), 3)) if draw.integer(0, 2) else [0, 2, 3]
    start = [0] * 5
    for place, size in zip(present, [1, *draw.sample(range(2, 10), 2)], strict=True):
        start[order[place]] = draw.sign() * size
    limit, top = diagonal[order[present[0]]], max(diagonal)
    heaviest = diagonal[np.argmax(np.abs(start))]
    return Problem(
        "$C$ is diagonal, with the entries $<<diagonal|listed>>$ in that order. Power iteration "
        "starts from $<<start>>$, and scales its vector $v$ to length 1 after every step. The "
        "arithmetic is exact.",
        Number(
            r"The limit of $v^\top C v$, as the steps go on",
            limit,
            Slip("always the largest", top if top != limit else None, "Can an entry of 0 grow?"),
            Slip("largest starting entry", heaviest, "A head start is overtaken by faster growth."),
            check=lambda diagonal, start: _estimate_after(400, np.diag(diagonal), start),
        ),
        working=r"""
            Each step multiplies every entry of the vector by its own eigenvalue, so an entry of 0
            stays 0. Of the others, the one with the largest eigenvalue outgrows the rest, however
            small it starts. That eigenvalue is $<<limit>>$.""",
        values=locals(),
    )


def _batch(count, mean, scatter):
    offsets = np.arange(count) - (count - 1) / 2
    return mean + offsets * np.sqrt(scatter) / norm(offsets)


def _merged_variance(m, n, a, b, first, second):
    return np.var([*_batch(m, a, first), *_batch(n, b, second)], ddof=1)


@template("Merging two batches", needs="streaming_covariance")
def merge_batches(draw):
    m, n = draw.shuffled(draw.pick([(2, 4), (3, 6), (4, 4), (3, 3), (4, 12), (4, 6), (2, 6)]))
    a, gap = draw.integer(10, 60), draw.sign() * draw.integer(2, 8)
    between = Fraction(m * n * gap**2, m + n)
    draw.require(between.denominator == 1)
    b, first, second = a + gap, draw.integer(4, 40), draw.integer(4, 40)
    within = first + second
    scatter = within + between
    return Problem(
        "A batch of $<<m>>$ readings has the mean $<<a>>$, and its squared deviations from that "
        "mean add up to $<<first>>$. For a second batch, of $<<n>>$ readings, the mean is $<<b>>$ "
        "and that sum is $<<second>>$.",
        Number(
            "The variance of all the readings together, dividing by one less than their number",
            scatter / (m + n - 1),
            Slip("means ignored", Fraction(within, m + n - 1), "The two means differ as well."),
            Slip("divided by n", scatter / (m + n), "Divide by one less than the count."),
            Slip(
                "gap not weighted",
                Fraction(within + gap**2, m + n - 1),
                "Every reading has its batch's offset from the common mean.",
            ),
            check=_merged_variance,
        ),
        working=r"""
            The means are $<<gap|abs>>$ apart, which adds
            $<<gap|abs>>^2 \times <<m>> \times <<n>> / <<m + n>> = <<between>>$ to the batches' own
            $<<within>>$. Dividing $<<scatter>>$ by $<<m + n - 1>>$ gives
            $<<scatter / (m + n - 1)>>$.""",
        values=locals(),
    )


def _sketch_ratio(s1, s2, a, b, steps):
    random = np.random.default_rng(0)
    U, V = (qr(random.normal(size=(size, 2))).Q for size in (4, 3))
    A = U * [s1, s2] @ V.T
    y = A @ V @ [a, b]
    for _ in range(steps):
        y = A @ (A.T @ y)
    return (y @ U[:, 0]) / (y @ U[:, 1])


@template("Sharpening a sketch", exam=True, needs="randomized_svd")
def sharpen_sketch(draw):
    factor, steps = draw.pick([(2, 1), (2, 2), (2, 3), (3, 1), (3, 2), (4, 1), (5, 1)])
    s2, (a, b) = draw.integer(2, 9), draw.sample(range(2, 10), 2)
    s1, lead, power = factor * s2, Fraction(a, b), 2 * steps + 1
    return Problem(
        "A matrix $A$ has the singular triplets $u_j, s_j, v_j$, with $s_1 = <<s1>>$ and "
        "$s_2 = <<s2>>$. A randomized SVD draws $g = <<a>> v_1 + <<b>> v_2$, and forms the sketch "
        r"$Ag$. The number of power steps that follow is $q = <<steps>>$, and a step multiplies by "
        r"$A^\top$ and then by $A$. The result is $c_1 u_1 + c_2 u_2$.",
        Number(
            "The ratio $c_1 / c_2$",
            lead * factor**power,
            Slip("sketch not counted", lead * factor ** (2 * steps), "Forming $Ag$ stretches too."),
            Slip(
                "one product a step",
                lead * factor ** (steps + 1) if steps > 1 else None,
                "Both products of a step stretch by $s_j$.",
            ),
            Slip("start ignored", factor**power, "The drawn vector did not weigh them equally."),
            check=_sketch_ratio,
        ),
        working=r"""
            Every product with $A$ or $A^\top$ multiplies the $j$th coefficient by $s_j$, and there
            are $2q + 1 = <<power>>$ of them. As $s_1 / s_2 = <<factor>>$, the ratio is
            $<<lead>> \times <<factor>>^{<<power>>} = <<lead * factor**power>>$.""",
        values=locals(),
    )


def _new_threshold(n, cut, larger, frames):
    sigma = cut / (4 / np.sqrt(3) * np.sqrt(n))
    return 4 / np.sqrt(3) * np.sqrt(larger) * norm(np.full(frames, sigma / frames))


@template("An average of noisy frames", exam=True, needs="hard_threshold")
def averaged_frames(draw):
    n, growth, fall = draw.pick([50, 100, 200]), draw.integer(2, 4), draw.integer(2, 6)
    draw.require(growth != fall)
    cut, larger, frames = fall * draw.integer(4, 16), n * growth**2, fall**2
    new = Fraction(cut * growth, fall)
    return Problem(
        r"Each pixel of a camera has independent noise of one fixed size. For one of its "
        r"$<<n>> \times <<n>>$ frames, the hard threshold on singular values is $<<cut>>$. The "
        r"camera is switched to $<<larger>> \times <<larger>>$ pixels, each as noisy as before. "
        "You average $<<frames>>$ of these larger frames, of a still scene, each with fresh noise.",
        Number(
            "The hard threshold for that average",
            new,
            Slip("averaging ignored", cut * growth, "An average is less noisy than one frame."),
            Slip("variance for deviation", new / fall, "The threshold follows the deviation."),
            Slip("size ignored", new / growth, "More pixels raise the edge of the noise."),
            check=_new_threshold,
        ),
        working=r"""
            For noise of deviation $\sigma$ in an $n \times n$ matrix, the threshold is a fixed
            multiple of $\sigma \sqrt{n}$. Here $\sqrt{n}$ is multiplied by $<<growth>>$, and
            averaging divides $\sigma$ by $\sqrt{<<frames>>} = <<fall>>$. That makes
            $<<cut>> \times <<growth>> / <<fall>> = <<new>>$.""",
        values=locals(),
    )
