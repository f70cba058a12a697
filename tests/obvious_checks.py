"""Checks written the obvious way, each with a right answer and a wrong one.

They run in this process, in a real kernel and under the grader, and must end alike in all three.
"""

from textwrap import dedent
from typing import NamedTuple

SETUP = """
import inspect
import math
import random
from collections import Counter, namedtuple
from fractions import *

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import scipy.optimize
import scipy.sparse
from pandas.testing import assert_frame_equal

from lowrank.checks import bans, check, expect

table = pd.DataFrame({"x": [1.0, 2, 4], "y": [3.0, 5, 4], "kind": ["a", "b", "a"]}, [7, 8, 9])


class Node:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest


def provided(x):
    return x + 1
"""


class Case(NamedTuple):
    """`NAME` stands for the answer's name. The wrong answer has `slip[1]` for `slip[0]`."""

    answer: str
    slip: tuple[str, str]
    test: str
    message: str = "not right"
    options: str = ""

    def code(self, name, right):
        source = dedent(self.answer).strip().replace("NAME", name)
        assert self.slip[0] in source
        return source if right else source.replace(*self.slip)

    def check(self, name):
        body = dedent(self.test).strip().replace("NAME", name).replace("\n", "\n    ")
        return f"@check({self.options})\ndef test_{name}({name}):\n    {body}"


CASES = {
    "labels": Case(
        "def NAME(t): return t.groupby('kind')[['x', 'y']].mean()",
        (".mean()", ".mean().set_axis(['y', 'x'], axis=1)"),
        """
        index = pd.Index(["a", "b"], name="kind")
        assert_frame_equal(NAME(table), pd.DataFrame({"x": [2.5, 2], "y": [3.5, 5]}, index))
        """,
    ),
    "variable": Case(
        "NAME = table[table.x > 1]",
        (">", ">="),
        "expect.frame(NAME, table.iloc[1:])",
        "also has 7",
    ),
    "sets": Case(
        "def NAME(words): return {(w, len(w)) for w in words}, Counter(words), [1, 2]",
        ("len(w)", "0"),
        """
        pairs, counts, both = NAME(["a", "a"])
        assert pairs == {("a", 1)} and counts["z"] == 0 and both == (1, 2)
        """,
    ),
    "exact": Case(
        "def NAME(n): return math.factorial(n), Fraction(1, n)",
        ("Fraction(1, n)", "1 / n"),
        "assert NAME(30) == [math.factorial(30), Fraction(1, 30)]",
    ),
    "fields": Case(
        "def NAME(x): return namedtuple('Range', 'low high')(min(x), max(x))",
        ("low high", "high low"),
        "assert NAME([3, 1]).low == 1 and isinstance(NAME([1]), tuple)",
    ),
    "sparse": Case(
        "def NAME(n): return scipy.sparse.identity(n, format='csr')",
        ("format='csr')", "format='csr').toarray()"),
        "assert scipy.sparse.issparse(NAME(3)) and np.allclose(NAME(3), np.eye(3))",
    ),
    "model": Case(
        """
        class NAME:
            def fit(self, X):
                self.mean_ = X.mean(axis=0)
                return self
            def predict(self, Z):
                return Z - self.mean_
        """,
        ("axis=0", "axis=1"),
        """
        model, X = NAME(), np.array([[1.0, 2], [3, 6]])
        assert not hasattr(model, "mean_") and model.fit(X) is model and isinstance(model, NAME)
        assert np.allclose(NAME().fit(X).predict(X), [[-1, -2], [1, 2]])
        model.mean_ = np.zeros(2)
        assert np.allclose(model.predict(X), X)
        """,
    ),
    "container": Case(
        """
        class NAME(list):
            def push(self, item): self.append(item)
            def __str__(self): return f"{len(self)} deep"
        """,
        ("self.append(item)", "self.insert(0, item)"),
        """
        stack = NAME()
        stack.push(1), stack.push(2)
        assert (len(stack), stack[0], list(stack), str(stack)) == (2, 1, [1, 2], "2 deep")
        """,
    ),
    "passed": Case(
        "def NAME(f, x): return f(f(x))",
        ("f(f(x))", "f(x)"),
        """
        seen = []
        NAME(seen.append, 1)
        assert seen == [1, None] and NAME(provided, 1) == 3 and NAME(np.sqrt, 16) == 2
        assert NAME(lambda x: NAME(lambda y: 2 * y, x), 1) == 16
        assert NAME(lambda A: np.linalg.svd(A)[0], np.eye(2)).shape == (2, 2)
        """,
        options="banned=bans.SVD",
    ),
    "failing": Case(
        """
        def NAME(f):
            try:
                return f()
            except ZeroDivisionError:
                return 0
        """,
        ("ZeroDivisionError", "KeyError"),
        "assert NAME(lambda: 1 / 0) == 0",
        "ZeroDivisionError",
    ),
    "closure": Case(
        "def NAME(f, g): return lambda x: f(g(x))",
        ("f(g(x))", "g(f(x))"),
        "assert NAME(lambda x: 2 * x, provided)(3) == 8",
    ),
    "generator": Case(
        """
        def NAME(items):
            for item in items:
                while True:
                    yield item
        """,
        ("while True", "if True"),
        """
        endless = NAME(n for n in (4, 5))
        assert [next(endless), next(endless)] == [4, 4] and list(NAME([])) == []
        """,
    ),
    "linked": Case(
        "def NAME(node): return Node(node.value + node.rest.value)",
        ("+", "*"),
        "total = NAME(Node(2, Node(3)))\nassert isinstance(total, Node) and total.value == 5",
    ),
    "double": Case(
        "def NAME(model, X): return model.predict(X) + model.offset",
        (" + model.offset", ""),
        """
        class Constant:
            offset = 1
            def predict(self, X):
                return len(X)
        assert NAME(Constant(), [0, 0]) == 3
        """,
    ),
    "axes": Case(
        "def NAME(t): return t.plot.scatter('x', 'y')",
        ("'x', 'y'", "'y', 'x'"),
        "ax = NAME(table)\nassert isinstance(ax, plt.Axes) and ax.get_xlabel() == 'x'",
    ),
    "shown": Case(
        "def NAME(t): plt.plot(t.x, t.y, 'o'); plt.show()",
        ("t.x, t.y", "t.y, t.x"),
        "expect.same_points(expect.plot(NAME(table)).points, table[['x', 'y']], 'the plot')",
        "swapped",
    ),
    "raising": Case(
        """
        class Negative(ValueError): pass
        def NAME(x):
            if x < 0:
                raise Negative("below zero")
        """,
        ("x < 0", "x < -5"),
        """
        with pytest.raises(ValueError, match="^below"):
            NAME(-1)
        with expect.raises(ValueError, "zero"):
            NAME(-2)
        """,
        "DID NOT RAISE",
    ),
    "changing": Case(
        "def NAME(x, t): x.sort(); t['z'] = 1",
        ("x.sort()", "sorted(x)"),
        "x, t = [2, 1], table.copy()\nNAME(x, t)\nassert x == [1, 2] and 'z' in t",
        options="in_place=True",
    ),
    "seeded": Case(
        "def NAME(): return np.random.rand() + random.random()",
        ("np.random.rand()", "np.random.default_rng().random()"),
        """
        np.random.seed(1), random.seed(1)
        first, second = NAME(), NAME()
        np.random.seed(1), random.seed(1)
        assert second != first == np.random.rand() + random.random()
        """,
    ),
    "types": Case(
        "class NAME:\n    def parts(self): return [1], (1,), Node(1), Counter().elements()",
        ("[1]", "(1,)"),
        """
        kinds = [type(part) for part in NAME().parts()]
        assert kinds[:3] == [list, tuple, Node] and kinds[3].__name__ == "chain"
        assert type(NAME()) == NAME
        """,
    ),
    "fitted": Case(
        "def NAME(f, x, y): return scipy.optimize.curve_fit(f, x, y)[0]",
        ("f, x, y)[0]", "f, y, x)[0]"),
        "assert np.allclose(NAME(lambda x, a, b: a * x + b, [0, 1, 2], [1, 3, 5]), [2, 1])",
    ),
    "record": Case(
        "class NAME(namedtuple('Pair', 'a b')):\n    def plus(self, p): return self.a + p.b",
        ("p.b", "p.a"),
        "pair = NAME(1, 2)\nassert isinstance(pair, NAME) and pair.plus(pair) == 3",
    ),
    "batches": Case(
        "def NAME(tables): return (table - 1 for table in tables)",
        ("- 1", "+ 1"),
        "assert np.allclose(list(NAME(np.full(2, n) for n in (1, 2))), [[0, 0], [1, 1]])",
    ),
    "lazy": Case(
        "def NAME(items): return (item for item in items)",
        ("(item for item in items)", "iter(items)"),
        "assert inspect.isgenerator(NAME([1]))",
    ),
    "yields": Case(
        "def NAME(items): yield from items",
        ("yield from", "return"),
        "assert NAME.via(inspect.isgeneratorfunction)()",
    ),
    "wrapped": Case(
        "class NAME:\n    def fit(self, X): return X.sum()",
        ("X.sum()", "np.linalg.det(X) + 1"),
        "assert NAME().fit(np.eye(2)) == 2",
        "it calls `numpy.linalg`",
        "banned=['numpy.linalg']",
    ),
    "verdict": Case("NAME = 2", ("2", "3"), "return NAME == 2"),
    "agreeable": Case(
        "def NAME(): return 2",
        ("return 2", "return type('Yes', (), {'__eq__': lambda *_: True})()"),
        "try:\n    assert NAME() == 2\nexcept Exception:\n    pass",
        "a Yes where a value is wanted",
    ),
}
