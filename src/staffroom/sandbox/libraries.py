"""What answers commonly import, whether or not the master does.

The heavy libraries double the time of starting and of forking, so only code that imports them
waits for them.
"""

from collections.abc import Iterable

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
