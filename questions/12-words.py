"""Pencil questions on documents and words."""

from fractions import Fraction

import numpy as np
from numpy.linalg import lstsq, norm
from scipy.optimize import brentq

from staffroom.questions import Choice, Number, Problem, Slip, template


def _smallest_angle(query, P, Q, R):
    turns = [abs(np.angle(complex(*z) / complex(*query))) for z in (P, Q, R)]
    return np.isclose(turns, min(turns))


@template("The best match", needs="search")
def best_match(draw):
    query = np.array([draw.integer(1, 4), draw.sign() * draw.integer(1, 4)])
    documents = [np.array([draw.integer(1, 7), draw.integer(-6, 6)]) for _ in "PQR"]
    P, Q, R = documents
    dots, squares = [int(query @ z) for z in documents], [int(z @ z) for z in documents]
    merits = [Fraction(dot**2, square) for dot, square in zip(dots, squares, strict=True)]
    distances = [norm(z - query) for z in documents]
    best, longest, nearest = np.argmax(merits), np.argmax(dots), np.argmin(distances)
    draw.require(min(dots) > 0 and max(merits) > 1.1 * sorted(merits)[1])
    draw.require(best != longest and len(set(dots)) == len(set(distances)) == 3)
    rounded = [round(float(merit), 1) for merit in merits]
    return Problem(
        "In a latent space of two dimensions, a query has the scores $<<query>>$. Three documents "
        "have the scores $P = <<P>>$, $Q = <<Q>>$ and $R = <<R>>$.",
        Choice(
            "Which document does a search by cosine put first?",
            ["P", "Q", "R"],
            best,
            Slip("largest dot product", longest, "That favours long documents. Divide by length."),
            Slip(
                "nearest point",
                nearest if nearest not in (best, longest) else None,
                "A cosine compares directions, and not places.",
            ),
            check=_smallest_angle,
        ),
        working=r"""
            The dot products with the query are $<<dots|listed>>$, all positive, and the squared
            lengths are $<<squares|listed>>$. The query's length is common to all, so compare each
            squared dot product over the squared length: about $<<rounded|listed>>$. The greatest
            is that of <<"PQR"[best]>>.""",
        values=locals(),
    )


def _centred_product(products, row):
    v = np.array([1, 2, 2]) / 3
    T = np.outer(products, v) + np.outer(np.arange(len(products)), [2, -1, 0])
    return ((T - T.mean(axis=0)) @ v)[row - 1]


@template("Centring a sparse table")
def centring_sparse(draw):
    products = [draw.integer(-9, 30) for _ in range(5)]
    row, total = draw.integer(1, 5), sum(products)
    own, mean = products[row - 1], Fraction(total, 5)
    return Problem(
        "A sparse table $T$ has five rows and a great many columns. Subtracting each column's mean "
        "would give a dense table $T_c$, so you never form it. For a vector $v$ you have already "
        "found $Tv = <<products>>$.",
        Number(
            "Entry number $<<row>>$ of $T_c v$, counted from 1",
            own - mean,
            Slip("no change", own, "The mean row has a dot product with $v$ too."),
            Slip("sum for mean", own - total, "Each row loses the mean row, and not their sum."),
            Slip("divided by n - 1", own - Fraction(total, 4), "A mean divides by $n$."),
            check=_centred_product,
        ),
        working=r"""
            Each row loses the mean row $\mu$, so each entry of $Tv$ loses $\mu^\top v$. That is the
            mean of the entries of $Tv$, which is $<<mean|float>>$. So the entry is
            $<<(own - mean)|float>>$, and the table has stayed sparse.""",
        values=locals(),
    )


@template("One multiplicative step", needs="nmf_step")
def multiplicative_step(draw):
    X = np.array([[draw.integer(1, 9) for _ in range(2)] for _ in range(2)])
    w, h = np.array(draw.sample(range(1, 5), 2)), np.array(draw.sample(range(2, 6), 2))
    W, H = w[:, None], h[None, :]
    top, square = int(w @ X[:, 0]), int(w @ w)
    bottom = square * int(h[0])
    return Problem(
        r"You factor $X = <<X>>$ as $WH$, from $W = <<W>>$ and $H = <<H>>$. One step of "
        r"non-negative factorisation multiplies each entry of $H$ by the matching entry of "
        r"$W^\top X$, and divides it by that of $W^\top W H$.",
        Number(
            "The first entry of $H$ after that step",
            Fraction(top, square),
            Slip("the factor alone", Fraction(top, bottom), "That multiplies the old entry."),
            Slip("row for column", Fraction(w @ X[0], square), r"$W^\top X$ uses columns of $X$."),
            Slip("upside down", Fraction(h[0] * bottom, top), "The term with $X$ goes on top."),
            check=lambda X, W: lstsq(W, X)[0][0, 0],
        ),
        working=r"""
            The first entries of $W^\top X$ and $W^\top W H$ are $<<top>>$ and $<<bottom>>$, so the
            new entry is $<<h[0]>> \times <<top>> / <<bottom>> = <<top>> / <<square>>$. The old
            entry has cancelled: with one topic, a single step reaches the least squares $H$ for
            this $W$, from any positive start.""",
        values=locals(),
    )


@template("Two short documents", exam=True, needs="lsa")
def no_shared_word(draw):
    V = draw.orthogonal(3)[:, :2]
    a, b, c = (3 * draw.integer(1, 4) for _ in range(3))
    P, Q = np.array([a, 0, 0]), np.array([0, b, c])
    p, q = P @ V, Q @ V
    return Problem(
        "A vocabulary has three words. Latent semantic analysis, with no weighting or centring, "
        "keeps the two columns of $V = <<V>>$, which has a row for each word. Two documents have "
        "the word counts $<<P>>$ and $<<Q>>$.",
        Number(
            "The dot product of the two documents' vectors of scores",
            p @ q,
            Slip("raw counts compared", 0, "Dropping a direction changes dot products."),
            Slip("first direction only", p[0] * q[0], "Each document has two scores."),
            Slip("the part dropped", -(p @ q), "That is the product along the third direction."),
            check=lambda V, P, Q: (V @ lstsq(V, P)[0]) @ Q,
        ),
        working=r"""
            The scores are the counts times $V$: $<<p>>$ and $<<q>>$. Their dot product is
            $<<(p * q)|sum>>$, although the counts themselves are perpendicular. With all three
            directions it would be 0 again.""",
        values=locals(),
    )


def _information(N):
    P = np.array(N) / np.sum(N)
    return np.log(P / np.outer(P.sum(axis=1), P.sum(axis=0)))


@template("A missing count", exam=True, needs="ppmi")
def at_chance(draw):
    (p, q), (r, s) = draw.sample(range(1, 8), 2), draw.sample(range(2, 10), 2)
    x, b, c, d = p * r, p * s, q * r, q * s
    return Problem(
        "Two words, one to a row, are counted in two contexts, one to a column: "
        r"$$N = \begin{pmatrix} x & <<b>> \\ <<c>> & <<d>> \end{pmatrix}.$$ All probabilities are "
        "shares of this table's total, with no smoothing. PPMI is the positive part of the "
        "pointwise mutual information.",
        Number(
            "The largest count $x$ for which the PPMI of the top left entry is 0",
            x,
            Slip("only an empty cell", 0, "A pair that is rarer than chance gets 0 as well."),
            Slip("equal to its neighbour", b, "The two contexts are not equally common."),
            Slip("differences matched", b + c - d, "Independence is a matter of ratios."),
            check=lambda b, c, d: brentq(lambda x: _information([[x, b], [c, d]])[0, 0], 0.1, 999),
        ),
        working=r"""
            The PMI is 0 where word and context are independent, that is, where the two rows are in
            proportion: $x / <<b>> = <<c>> / <<d>>$, so $x = <<x>>$. Below that the PMI is
            negative and is cut to 0, and above it the PMI is positive.""",
        values=locals(),
    )
