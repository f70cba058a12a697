"""Use the common libraries once in the warm parent, so that no child pays for a first call."""

import pickle

import numpy as np

from lowrank.checks import bans
from lowrank.checks.workspace import Call, Namespace
from staffroom.sandbox import wire
from staffroom.sandbox.messages import Answered


def _typical(X: np.ndarray) -> object:
    import scipy.linalg
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    labels = np.arange(len(X)) % 2
    model = make_pipeline(StandardScaler(), PCA(2), LinearDiscriminantAnalysis())
    factors = np.linalg.svd(X), scipy.linalg.eigh(np.cov(X.T)), np.unique(labels)
    return factors, model.fit(X, labels).score(X, labels), np.median(X), [1, 2.0, True]


def rehearse() -> None:
    call = Call((np.random.default_rng(0).normal(size=(12, 3)),), banned=bans.MATRIX_POWER)
    reply = Namespace({"typical": _typical}).call("typical", pickle.dumps(call))
    unpacker = wire.unpacker(trusted=True)
    unpacker.feed(wire.pack(Answered(reply, [], None)))
    list(unpacker)
