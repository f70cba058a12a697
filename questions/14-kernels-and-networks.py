"""Pencil questions on kernels and networks."""

from fractions import Fraction

import numpy as np
from numpy.linalg import cholesky, matrix_rank, norm, qr, solve, svd

from staffroom.questions import Number, Problem, Slip, template


@template("A distance among unseen features", needs="rbf_kernel")
def feature_distance(draw):
    a, b = (np.array([draw.integer(-3, 3), draw.integer(1, 3)]) for _ in "ab")
    aa, bb, ab = int(a @ a) ** 2, int(b @ b) ** 2, int(a @ b) ** 2
    return Problem(
        r"The kernel $K(a, b) = (a^\top b)^2$ is the dot product of two vectors of features, "
        r"$\phi(a)$ and $\phi(b)$. Take $a = <<a>>$ and $b = <<b>>$.",
        Number(
            r"The squared distance $\lVert \phi(a) - \phi(b) \rVert^2$",
            aa + bb - 2 * ab,
            Slip("distance of the inputs", (a - b) @ (a - b), "Measure between the features."),
            Slip("cross term once", aa + bb - ab, "Expanding the square gives it twice."),
            Slip("kernel of the difference", ((a - b) @ (a - b)) ** 2, r"$\phi$ is not linear."),
            check=lambda a, b: norm(np.outer(a, a) - np.outer(b, b)) ** 2,
        ),
        working=r"""
            Expand the square into dot products, each of which the kernel gives:
            $K(a, a) + K(b, b) - 2 K(a, b)$. That is
            $<<aa>> + <<bb>> - 2 \times <<ab>> = <<aa + bb - 2 * ab>>$. No feature was needed.""",
        values=locals(),
    )


def _centred_product(K, row):
    features = cholesky(K)
    new, mean = solve(features, row), features.mean(axis=0)
    return (new - mean) @ (features[0] - mean)


@template("Centring for a new point", needs="center_kernel")
def centre_new_point(draw):
    first, second = draw.sample(range(5, 30), 2)
    shared = draw.integer(1, min(first, second) - 1)
    K, row = np.array([[first, shared], [shared, second]]), draw.sample(range(1, 25), 2)
    own, column = Fraction(sum(row), 2), Fraction(first + shared, 2)
    whole = Fraction(int(K.sum()), 4)
    centred = row[0] - own - column + whole
    return Problem(
        "Two training points have the uncentred kernel matrix $K = <<K>>$. A new point's kernel "
        "values with them are $<<row>>$, in the same order. In feature space, the mean of the two "
        "training points is subtracted from all three points.",
        Number(
            "The dot product of the new point with the first training point, after that",
            centred,
            Slip("new point's mean only", row[0] - own, "Both points lose the training mean."),
            Slip("column's mean only", row[0] - column, "Both points lose the training mean."),
            Slip("last term forgotten", centred - whole, "The mean meets itself as well."),
            check=_centred_product,
        ),
        working=r"""
            Expand $(\phi - \mu)^\top (\phi_1 - \mu)$. From the kernel value $<<row[0]>>$, subtract
            the mean of the new values, $<<own|float>>$, and the mean of the first column of $K$,
            $<<column|float>>$. Add back the mean of all of $K$, $<<whole|float>>$. That leaves
            $<<centred|float>>$.""",
        values=locals(),
    )


def _loss(x, E, D):
    return np.sum((x @ E @ D - x) ** 2)


def _slope(x, E, D):
    """A central difference, which is exact for a quadratic."""
    step = np.array([[1], [0]])
    return (_loss(x, E + step, D) - _loss(x, E - step, D)) / 2


@template("A very small autoencoder", needs="autoencoder_gradients")
def small_autoencoder(draw):
    x, e, d = (np.array([draw.sign() * draw.integer(1, top) for _ in "12"]) for top in (3, 2, 3))
    E, D, code = e[:, None], d[None, :], int(x @ e)
    draw.require(0 < abs(code) <= 4)
    residual = code * d - x
    back = int(residual @ d)
    return Problem(
        r"A linear autoencoder has the encoder $E = <<E>>$ and the decoder $D = <<D>>$. Its loss "
        r"on the one row $x = <<x>>$ is $\lVert x E D - x \rVert^2$.",
        Number(
            "The derivative of the loss with respect to the top entry of $E$",
            2 * x[0] * back,
            Slip("factor 2 lost", x[0] * back, "The derivative of a square has a factor of 2."),
            Slip("the decoder's gradient", 2 * code * residual[0], "That is for an entry of $D$."),
            Slip("one output only", 2 * x[0] * residual[0] * d[0], "The code feeds both outputs."),
            check=_slope,
        ),
        working=r"""
            The code is $xE = <<code>>$, and the residual is $r = <<residual>>$. A unit more of code
            adds $D$ to $r$, so the loss changes at twice their dot product, $<<2 * back>>$. The top
            entry of $E$ moves the code at the rate $x_1 = <<x[0]>>$. The product of the two rates
            is $<<2 * x[0] * back>>$.""",
        values=locals(),
    )


def _best_rank_one(A):
    U, s, Vt = svd(A)
    return s[0] * np.outer(U[:, 0], Vt[0])


def _output_errors(weights, lengths):
    """By truncating the weights, and by truncating the outputs."""
    W, X = np.diag(weights), qr(np.random.default_rng(0).normal(size=(5, 3))).Q * lengths
    return [norm(X @ W - other) ** 2 for other in (X @ _best_rank_one(W), _best_rank_one(X @ W))]


@template("Two ways to thin a layer", exam=True, needs="factor_layer")
def thin_layer(draw):
    weights, lengths = draw.sample(range(1, 7), 3), draw.sample(range(1, 7), 3)
    outputs = [weight * length for weight, length in zip(weights, lengths, strict=True)]
    heavy, loud = np.argmax(weights), np.argmax(outputs)
    draw.require(heavy != loud and len(set(outputs)) == 3 and max(outputs) <= 20)
    total = sum(each**2 for each in outputs)
    by_weights, by_outputs = total - outputs[heavy] ** 2, total - outputs[loud] ** 2
    return Problem(
        r"A layer's $W$ is diagonal, with the entries $<<weights|listed>>$. Its inputs $X$ have "
        r"three perpendicular columns, of lengths $<<lengths|listed>>$ in the same order. $W$ is "
        r"replaced by a matrix $M$ of rank 1, at a cost of $\lVert XW - XM \rVert_F^2$.",
        Number(
            "The cost if $M$ is the truncated SVD of $W$",
            by_weights,
            Slip(
                "inputs ignored",
                sum(each**2 for each in weights) - max(weights) ** 2,
                "That is the error in the weights. The cost is measured on the outputs.",
            ),
            Slip("largest output kept", by_outputs, "The SVD of $W$ knows nothing of $X$."),
            check=lambda weights, lengths: _output_errors(weights, lengths)[0],
        ),
        Number(
            "The least cost for any $M$ of rank 1",
            by_outputs,
            Slip("largest weight kept", by_weights, "A large weight may see only small inputs."),
            Slip("the part kept", outputs[loud] ** 2, "The cost is what is left out."),
            check=lambda weights, lengths: _output_errors(weights, lengths)[1],
        ),
        working=r"""
            $XW$ has perpendicular columns of lengths $<<outputs|listed>>$, and these are its
            singular values. Truncating $W$ keeps column $<<heavy + 1>>$, and the squares of the
            other two add up to $<<by_weights>>$. The best choice keeps the longest, column
            $<<loud + 1>>$, and costs $<<by_outputs>>$.""",
        values=locals(),
    )


def _ranks_after(p, q, r, k):
    """After an update that cancels layers of W, and after one in general position."""
    random = np.random.default_rng(0)
    left, right = random.normal(size=(p, r + k)), random.normal(size=(r + k, q))
    W = left[:, :r] @ right[:r]
    updates = -left[:, :k] @ right[:k], left[:, r:] @ right[r:]
    return [matrix_rank(W + update, tol=1e-8) for update in updates]


@template("The reach of an update", exam=True, needs="update_rank")
def reach_of_update(draw):
    k = draw.integer(3, 9)
    r = k + draw.integer(2, 35)
    room = r + draw.integer(1, 2 * k)
    p, q = draw.shuffled([room, room + draw.integer(10, 40)])
    most = min(r + k, room)
    return Problem(
        r"A frozen layer $W$ is $<<p>> \times <<q>>$, and has rank $<<r>>$. Fine-tuning turns it "
        r"into $W + AB$, where $A$ is $<<p>> \times <<k>>$ and $B$ is $<<k>> \times <<q>>$. The "
        "entries of $A$ and $B$ may be any numbers.",
        Number(
            "The lowest rank that $W + AB$ can have",
            r - k,
            Slip("the update's rank", k, "$W$ is still there."),
            Slip("rank never falls", r, "An update can cancel some of the layers of $W$."),
            check=lambda p, q, r, k: _ranks_after(p, q, r, k)[0],
        ),
        Number(
            "The highest rank that it can have",
            most,
            Slip("shape forgotten", r + k if r + k != most else None, "Look at the shorter side."),
            Slip("always full", room if room != most else None, "How many layers can $AB$ add?"),
            Slip("rank never rises", r, "The update may use new directions."),
            check=lambda p, q, r, k: _ranks_after(p, q, r, k)[1],
        ),
        working=r"""
            $AB$ is a sum of $<<k>>$ terms of rank at most 1, and each changes the rank by at most
            1. If each cancels a term of $W$, the rank is $<<r - k>>$. If each is new it would be
            $<<r + k>>$, and no rank exceeds the shorter side, $<<room>>$. So the highest is
            $<<most>>$.""",
        values=locals(),
    )
