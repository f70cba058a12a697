"""Library calls that an exercise rules out.

A name is a package's dotted path to a function, a class or a method, or else a package or a module.
A call counts if the student's code makes it, or hands the function or object to a library to call.
`np.linalg.matrix_rank` may use an SVD inside without breaking a ban.
"""

from collections.abc import Callable, Sequence
from typing import Any

from lowrank.checks.watching import Watch

COVARIANCE = (
    "numpy.cov",
    "numpy.corrcoef",
    "pandas.DataFrame.cov",
    "sklearn.covariance.empirical_covariance",
    "sklearn.covariance.EmpiricalCovariance",
)
SVD = (
    "numpy.linalg.svd",
    "numpy.linalg.svdvals",
    "scipy.linalg.svd",
    "scipy.linalg.svdvals",
    "scipy.sparse.linalg.svds",
    "scipy.linalg.lapack.dgesdd",
    "scipy.linalg.lapack.dgesvd",
)
RANDOMIZED_SVD = (
    "sklearn.utils.extmath.randomized_svd",
    "sklearn.decomposition.TruncatedSVD",
)
EIGENSOLVERS = (
    *(
        f"{package}.linalg.{solver}"
        for package in ("numpy", "scipy")
        for solver in ("eig", "eigh", "eigvals", "eigvalsh")
    ),
    "scipy.linalg.schur",
    "scipy.sparse.linalg.eigs",
    "scipy.sparse.linalg.eigsh",
    "scipy.sparse.linalg.lobpcg",
    "scipy.linalg.lapack.dgeev",
    "scipy.linalg.lapack.dsyev",
    "scipy.linalg.lapack.dsyevd",
    "scipy.linalg.lapack.dsyevr",
)
PCA = (
    "sklearn.decomposition.PCA",
    "sklearn.decomposition.IncrementalPCA",
    "sklearn.decomposition.KernelPCA",
    *RANDOMIZED_SVD,
)
SCALERS = (
    *(f"sklearn.preprocessing.{kind}Scaler" for kind in ("Standard", "Robust", "MinMax", "MaxAbs")),
    "sklearn.preprocessing.scale",
    "scipy.stats.zscore",
    "scipy.stats.zmap",
    "scipy.cluster.vq.whiten",
)
QR = ("numpy.linalg.qr", "scipy.linalg.qr")
PLS = tuple(
    f"sklearn.cross_decomposition.{model}"
    for model in ("PLSRegression", "PLSCanonical", "PLSSVD", "CCA")
)
MATRIX_POWER = (
    "numpy.linalg.matrix_power",
    "scipy.linalg.fractional_matrix_power",
    "scipy.sparse.linalg.matrix_power",
)
SCIKIT_LEARN = ("sklearn",)
LEAST_SQUARES = (
    "numpy.linalg.pinv",
    "numpy.linalg.lstsq",
    *(f"scipy.linalg.{solver}" for solver in ("pinv", "pinvh", "lstsq")),
    *(f"scipy.linalg.lapack.{solver}" for solver in ("dgels", "dgelsd", "dgelss", "dgelsy")),
    "scipy.sparse.linalg.lsqr",
    "scipy.sparse.linalg.lsmr",
    "scipy.optimize.lsq_linear",
    "scipy.optimize.least_squares",
    *SCIKIT_LEARN,
)
PROCRUSTES = (
    "scipy.spatial.procrustes",
    "scipy.linalg.orthogonal_procrustes",
    "scipy.spatial.transform.Rotation.align_vectors",
)


def calls_among(function: Callable[..., Any], names: Sequence[str], *args: Any) -> list[str]:
    """A probe for `via`, where a call is required: which of `names` the function calls."""
    with Watch(names) as found:
        function(*args)
    return found
