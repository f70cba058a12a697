"""What answers commonly import, whether or not the master does, and a first use of it.

A warm parent loads and uses it once, so that no child pays for an import or a first call. The heavy
libraries double the time of starting and of forking, so only code that imports them waits for them.
"""

from collections.abc import Iterable
from typing import Any

LIGHT = (
    "lowrank.checks",
    "numpy.testing",
    "scipy.linalg",
    "scipy.sparse.linalg",
    "scipy.spatial",
    "statistics",
)
HEAVY = (
    "pandas",
    "scipy.integrate",
    "scipy.interpolate",
    "scipy.optimize",
    "scipy.stats",
    "sklearn.cross_decomposition",
    "sklearn.decomposition",
    "sklearn.discriminant_analysis",
    "sklearn.neighbors",
    "sklearn.pipeline",
)


def is_heavy(modules: Iterable[str]) -> bool:
    return any(module.startswith(("sklearn", "seaborn", *HEAVY)) for module in modules)


def use_light(X: Any) -> object:
    import numpy as np
    import scipy.linalg

    factors = np.linalg.svd(X), np.linalg.qr(X), scipy.linalg.eigh(np.cov(X.T))
    return factors, np.unique(X), np.median(X), np.allclose(X, X), [1, 2.0, True]


def use_heavy(X: Any) -> object:
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    labels = [row % 2 for row in range(len(X))]
    model = make_pipeline(StandardScaler(), PCA(2), LinearDiscriminantAnalysis())
    return model.fit(X, labels).score(X, labels)
