"""Load and use the libraries in a parent, so that no child pays for an import or a first call."""

import gc
import importlib
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lowrank.checks import bans, check
from lowrank.checks.runner import answers_from
from lowrank.checks.workspace import Namespace
from staffroom.sandbox import libraries, wire
from staffroom.sandbox.messages import Answered, CallFunction, Message
from staffroom.sandbox.shell import Shell, make_shell

_REHEARSALS = 10  # Python rewrites a function's code as it warms, which would copy a child's pages


def _use_light(X: Any) -> object:
    import scipy.linalg

    factors = np.linalg.svd(X), np.linalg.qr(X), scipy.linalg.eigh(np.cov(X.T))
    return factors, np.unique(X), np.median(X), np.allclose(X, X), [1, 2.0, True]


def _use_heavy(X: Any) -> object:
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    labels = [row % 2 for row in range(len(X))]
    model = make_pipeline(StandardScaler(), PCA(2), LinearDiscriminantAnalysis())
    return model.fit(X, labels).score(X, labels)


def _through_the_wire(message: Message) -> Any:
    unpacker = wire.Unpacker(trusted=True)
    unpacker.feed(wire.pack(message))
    return next(iter(unpacker))


class _Wired(Namespace):
    def call(self, name: str, request: bytes, /) -> Any:
        _through_the_wire(CallFunction(name, request))
        return _through_the_wire(Answered(super().call(name, request), [], None)).reply


def _rehearse(function: Callable[[Any], object]) -> None:
    X = np.random.default_rng(0).normal(size=(12, 3))
    variables: dict[str, Any] = {"__name__": "__main__", "np": np, "use": function}
    exec("def answer(X, k): return X - np.mean(X, axis=0), k", variables)
    with answers_from(_Wired(variables)):
        check(lambda use: use(X) is not None, banned=bans.MATRIX_POWER)
        for _ in range(_REHEARSALS):
            check(lambda answer: answer(X, 2) is not None, banned=bans.SVD + bans.PCA)


def _load(modules: Sequence[str], use: Callable[[Any], object]) -> None:
    gc.disable()
    for module in modules:
        with suppress(Exception):
            importlib.import_module(module)
    _rehearse(use)
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    gc.enable()


def warm_shell(modules: Sequence[str]) -> Shell:
    shell = make_shell()
    shell.run_statements("pass", (), lambda _: None, lenient=False)
    _load((*libraries.LIGHT, *modules), _use_light)
    for name, loaded in list(sys.modules.items()):
        if name.partition(".")[0] == "staffroom":
            vars(loaded).pop("__file__", None)  # or `%autoreload` complains that it is unreadable
    return shell


def add_heavy_libraries() -> None:
    _load(libraries.HEAVY, _use_heavy)
