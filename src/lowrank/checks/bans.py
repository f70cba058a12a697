"""Library calls that an exercise rules out, and the watch that notices them.

A name is a package's dotted path to a function, a class or a method, or else a whole package.
A call counts if the
student's code makes it, or hands the function to a library to call. `np.linalg.matrix_rank` may use
an SVD inside without breaking a ban.
"""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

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

_LIBRARIES = {"numpy", "scipy", "sklearn", "pandas"}


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _in_library(frame: FrameType, libraries: set[str]) -> bool:
    package = _package(frame)
    return package in libraries or (
        "-packages" in frame.f_code.co_filename and package != "lowrank"
    )


def _is_students(frame: FrameType, libraries: set[str]) -> bool:
    package = _package(frame)
    if package == "__main__":
        return True
    foreign = package in sys.stdlib_module_names or package in ("lowrank", "None")
    return not foreign and not _in_library(frame, libraries)


def _is_named(value: Any, name: str) -> bool:
    inner = value.func if isinstance(value, partial) else value
    return callable(inner) and getattr(inner, "__name__", None) == name


def _mentions(code: CodeType, variables: dict[str, Any], name: str) -> bool:
    aliased = (_is_named(variables.get(used), name) for used in code.co_names)
    return name in code.co_names or name in code.co_consts or any(aliased)


def _library_callers(frame: FrameType, libraries: set[str]) -> list[FrameType]:
    """From the innermost. None but decorators, which are closures, means that there are none."""
    callers = []
    while frame.f_back and _in_library(frame := frame.f_back, libraries):
        callers.append(frame)
    return [] if all("<locals>" in caller.f_code.co_qualname for caller in callers) else callers


def _handed_over(name: str, callers: list[FrameType], own: dict[CodeType, dict[str, Any]]) -> bool:
    """Whether the student chose this function: they name it, and the libraries never do."""
    if any(_mentions(caller.f_code, caller.f_globals, name) for caller in callers):
        return False
    arguments = callers[-1].f_locals.values()
    return any(_is_named(argument, name) for argument in arguments) or any(
        _mentions(code, variables, name) for code, variables in list(own.items())
    )


def _matrix_side(frame: FrameType) -> float:
    """The shorter side of the first matrix among a call's arguments."""
    for argument in frame.f_locals.values():
        if isinstance(argument, list) and argument and hasattr(argument[0], "__len__"):
            return min(len(argument), len(argument[0]))
        shape = getattr(argument, "shape", ())
        if len(shape) >= 2:
            return min(shape[-2:])
    return float("inf")


@lru_cache(maxsize=64)
def _targets(names: tuple[str, ...]) -> dict[tuple[str, str], str]:
    """Functions are known by package and own name, since modules are private and move."""
    targets = {}
    for name in names:
        package, *path = name.split(".")
        owner = next((i for i, part in enumerate(path) if part[0].isupper()), len(path) - 1)
        targets[package, ".".join(path[owner:])] = name
    return targets


@contextmanager
def watch(names: Sequence[str], sized: Sequence[str] = (), side: int = 0) -> Iterator[list[str]]:
    """Collect calls to `names`, and to `sized` on matrices whose sides both exceed `side`."""
    found: list[str] = []
    if not names and not sized:
        yield found
        return
    targets = _targets((*sized, *names))
    libraries = _LIBRARIES | {package for package, _ in targets}
    compiled = {name.rpartition(".")[2]: name for name in names if ".lapack." in name}
    own: dict[CodeType, dict[str, Any]] = {}  # the student's code that has run, and its globals
    settled: dict[int, CodeType] = {}  # by id, which is quick: code that needs no second look

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and id(frame.f_code) not in settled:
            on_call(frame, frame.f_code, _package(frame))

    def on_call(frame: FrameType, code: CodeType, package: str) -> None:
        if package in names:
            # An import calls into the package too, but not from the student's frame.
            if frame.f_back and _is_students(frame.f_back, libraries):
                found.append(package)
            return
        exact = targets.get((package, code.co_qualname))
        if name := exact or targets.get((package, code.co_qualname.partition(".")[0])):
            callers = _library_callers(frame, libraries)
            chosen = not callers or (exact and _handed_over(code.co_name, callers, own))
            if chosen and (name in names or _matrix_side(frame) > side):
                found.append(name)
            return
        settled[id(code)] = code
        if package not in libraries and _is_students(frame, libraries):
            own[code] = frame.f_globals
            # Compiled LAPACK routines raise no event, so look for them among the code's names.
            for used in code.co_names if compiled else ():
                routine = getattr(frame.f_globals.get(used), "__name__", used)
                if name := compiled.get(str(routine).removeprefix("function ")):
                    found.append(name)

    previous = sys.getprofile(), threading.getprofile()
    threading.setprofile(on_event)
    sys.setprofile(on_event)
    try:
        yield found
    finally:
        sys.setprofile(previous[0])
        threading.setprofile(previous[1])


def calls_among(function: Callable[..., Any], names: Sequence[str], *args: Any) -> list[str]:
    """A probe for `via`, where a call is required: which of `names` the function calls."""
    with watch(names) as found:
        function(*args)
    return found
