"""Figures for "PCA for prediction". Each takes the student's function, or its results."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix
from lowrank.data.spectra import Samples

Fit = Callable[..., Any]
_KS = range(1, 31)
_LOOKS = {"PCR": ("o", plots.BLUE), "PLS": ("^", plots.RED)}


def digits(pixels: Matrix, labels: ArrayLike) -> None:
    """One image of each digit, and how much each pixel varies."""
    fig, (left, right) = plots.figure(1, 2, (8.6, 2.9), width_ratios=(5, 2))
    examples = pixels[np.unique(labels, return_index=True)[1]]
    plots.image_grid(left, [examples[:5], examples[5:]], limit=255)
    left.set_title("Training images")
    spread = pixels.std(axis=0).reshape(28, 28)
    plots.image(right, spread, "Each pixel's deviation", limit=spread.max())
    right.plot(*np.nonzero(spread.T == 0), "x", color=plots.ORANGE, ms=3, mew=0.8)
    right.set_xlabel("crosses: never inked")
    plots.show(
        fig,
        "Ten handwritten digits. Pixels vary most in the middle of the frame, and many along "
        "its edges never vary at all.",
    )


def scaled_digits(pixels: Matrix, scaled: ArrayLike, labels: ArrayLike) -> None:
    """One image of each digit, before and after standardising."""
    first = np.unique(labels, return_index=True)[1]
    fig, (top, bottom) = plots.figure(2, 1, (8.8, 1.9))
    plots.image_grid(top, [pixels[first]], ["raw"], limit=255)
    drawn = plots.image_grid(bottom, [np.asarray(scaled)[first]], ["scaled"], signed=True, limit=5)
    fig.colorbar(drawn, ax=[top, bottom], label="z-score", extend="both", aspect=12, pad=0.02)
    plots.show(
        fig,
        "Standardised, each digit stands on a faint negative ghost of the average digit, and "
        "its strokes are strongest where ink is rare, towards the edges.",
    )


def race(results: Mapping[str, tuple[float, float]]) -> None:
    """Each classifier's test accuracy, and the seconds that it took."""
    fig, panels = plots.figure(1, 2, (8.6, 2.0), sharey=True)
    for ax, values, name, form in zip(
        panels,
        zip(*results.values(), strict=True),
        ("test accuracy", "seconds to fit and predict"),
        ("{:.1%}", "{:.2f} s"),
        strict=True,
    ):
        ax.bar_label(ax.barh(list(results), values, height=0.6), fmt=form, padding=3)
        ax.set(title=name, xticks=[], xlim=(0, 1.25 * max(values)))
        ax.spines["bottom"].set_visible(False)
    panels[0].invert_yaxis()
    plots.show(
        fig,
        "LDA is about as accurate on the scores as on all the pixels, and far quicker once the "
        "scores have been computed.",
    )


def svd_parts(U: ArrayLike, s: ArrayLike, V: ArrayLike, labels: ArrayLike) -> None:
    """What each factor of the digits' SVD describes."""
    fig, (left, middle, right) = plots.figure(1, 3, (9.0, 3.0))
    labels = np.asarray(labels)
    rows = np.flatnonzero(labels < 2)[:600]
    plots.scatter(left, np.asarray(U)[rows, :2], labels[rows], ("zeros", "ones"), s=9)
    left.set(title="U: a row per image", xlabel="column 1", ylabel="column 2")
    plots.equal_axes(left)
    plots.scree(middle, s, "singular value")
    middle.set(title="s: a number per component", ylim=0)
    directions = np.transpose(V)
    names = ["1 to 3", "4 to 6"]
    plots.image_grid(right, [directions[:3], directions[3:6]], names, signed=True)
    right.set_title("V: a picture per column")
    plots.show(
        fig,
        "The first column of U parts zeros from ones. The singular values fall quickly and then "
        "slowly. The columns of V look like blurred strokes.",
    )


def meat_spectra(samples: Samples, wavelengths: ArrayLike) -> None:
    """The leanest and the fattest spectra, and the variances of all their components."""
    fig, (left, right) = plots.figure(1, 2, (8.8, 3.1), width_ratios=(3, 2))
    by_fat = samples.spectra[np.argsort(samples.amounts["fat"], kind="stable")]
    for name, rows, colour, line in (
        ("the 8 fattest", by_fat[-8:], plots.RED, "--"),
        ("the 8 leanest", by_fat[:8], plots.BLUE, "-"),
    ):
        left.plot(wavelengths, rows.T, line, color=colour, linewidth=1)[0].set_label(name)
    left.set(xlabel="wavelength (nm)", ylabel="absorbance", title="Training spectra")
    left.legend()
    plots.scree(right, PCA(svd_solver="full").fit(samples.spectra).explained_variance_[:-1])
    right.set(yscale="log", title="All their components")
    plots.show(
        fig,
        "Smooth spectra of much the same shape, at different heights. The fat samples have a "
        "shoulder near 930 nm. The components' variances fall through twelve powers of ten.",
    )


def spectra(samples: Samples) -> None:
    """Some spectra, and the variances of their principal components."""
    fig, (left, right) = plots.figure(1, 2, (8.8, 3.1), width_ratios=(3, 2))
    left.plot(samples.spectra[:20].T, color=plots.BLUE, linewidth=0.7, alpha=0.6)
    for name, peak in (("strong", 24), ("faint", 55)):
        tip = (peak, samples.spectra[:20, peak].max())
        arrow = {"arrowstyle": "->", "color": plots.INK}
        left.annotate(name, tip, (0, 22), textcoords="offset points", ha="center", arrowprops=arrow)
    left.set(xlabel="wavelength number", ylabel="absorbance", ylim=(0, 33), title="20 mixtures")
    plots.scree(right, PCA(20, svd_solver="full").fit(samples.spectra).explained_variance_)
    right.set(yscale="log", title="The first 20 components")
    plots.show(
        fig,
        "Spectra with one tall peak, for the strong compound, and a dip, for the faint one. "
        "Twelve components stand above the noise, the first far above the rest.",
    )


def _error_curves(ax: Axes, name: str, errors: Matrix, k: int) -> None:
    marker, colour = _LOOKS[name]
    for curve, part, line, face in zip(
        errors.T, ("training", "test"), ("--", "-"), ("white", colour), strict=True
    ):
        look: dict[str, Any] = {"c": colour, "marker": marker, "mfc": face, "ms": 4, "markevery": 2}
        label = f"{name} {part}: {curve[k - 1]:.2f}"
        ax.plot(np.arange(1, len(curve) + 1), curve, line, lw=1.4, label=label, **look)


def _regression_drawer(
    train: Samples, test: Samples, pcr_fit: Fit, pls_fit: Fit, top: float, wavelengths: ArrayLike
) -> Callable[[str, int], Figure]:
    """Draws both methods' errors, up to `top`, against k, and their coefficients at one k."""
    fits = {
        (compound, name): [fit(train.spectra.copy(), y.copy(), k) for k in _KS]
        for compound, y in train.amounts.items()
        for name, fit in (("PCR", pcr_fit), ("PLS", pls_fit))
    }
    errors = {
        key: np.array([[part.error(key[0], *model) for part in (train, test)] for model in models])
        for key, models in fits.items()
    }

    def draw(compound: str, k: int) -> Figure:
        fig, (left, right) = plots.figure(1, 2, (8.8, 3.6), width_ratios=(5, 4))
        for name, (marker, colour) in _LOOKS.items():
            _error_curves(left, name, errors[compound, name], k)
            coef = fits[compound, name][k - 1][0]
            right.plot(wavelengths, coef, marker=marker, c=colour, ms=2.5, lw=0.9, label=name)
        left.vlines(k, 0, 0.8 * top, color=plots.GREY, linewidth=1)
        left.set(xlabel="components k", ylabel="root mean squared error", xlim=(0, 31))
        left.set(ylim=(0, top), yticks=np.arange(3) * top / 3)
        left.legend(loc="upper center", ncols=2, borderaxespad=0)
        reach = max(0.1, *(np.abs(line.get_ydata()).max() for line in right.lines))
        right.set(xlabel="wavelength", ylabel="coefficient", ylim=(-1.35 * reach, 1.2 * reach))
        ticks = [f"{tick:.{1 if reach < 10 else 0}f}" for tick in (-reach, 0, reach)]
        right.set_yticks([-reach, 0, reach], ticks, rotation=90, va="center")
        right.legend(loc="lower left", ncols=2)
        return fig

    return draw


def fat_regressions(
    train: Samples, test: Samples, pcr_fit: Fit, pls_fit: Fit, wavelengths: ArrayLike
) -> None:
    """PCR and PLS on the meat's fat content."""
    widgets.explore(
        partial(_regression_drawer(train, test, pcr_fit, pls_fit, 15, wavelengths), "fat"),
        "Both methods' test errors fall from 12 to about 3 within six components, and then stay "
        "near 3 while their training errors go on falling. The coefficients peak near 930 nm.",
        [{"k": 2}, {"k": 30}],
        k=widgets.Slider("components k", _KS, 6),
    )


def regressions(train: Samples, test: Samples, pcr_fit: Fit, pls_fit: Fit) -> None:
    """PCR and PLS on each compound of the simulated mixtures."""
    widgets.explore(
        _regression_drawer(train, test, pcr_fit, pls_fit, 1.5, np.arange(train.spectra.shape[1])),
        "For the strong compound, both methods do well with one component. With more, "
        "training error falls and test error rises, far sooner for PLS than for PCR.",
        [{"k": 20}, {"compound": "faint", "k": 7}, {"compound": "faint", "k": 12}],
        compound=widgets.Menu("compound", list(train.amounts), "strong"),
        k=widgets.Slider("components k", _KS, 1),
    )


def folds(splits: Sequence[tuple[ArrayLike, ArrayLike]]) -> None:
    """Which rows each fold holds out."""
    rows = np.arange(sum(np.size(part) for part in splits[0]))
    held_out = [np.isin(rows, test) for _, test in splits]
    fig, ax = plots.figure(size=(7.6, 1.9))
    shades = ListedColormap([plots.PALE, plots.BLUE])
    ax.pcolormesh(held_out, cmap=shades, edgecolors="white", linewidth=1)
    ax.set_yticks(np.arange(len(splits)) + 0.5, [f"fold {j + 1}" for j in range(len(splits))])
    ax.set(xlabel="row of the training set", title="Fitted on the pale rows, tested on the dark")
    ax.invert_yaxis()
    ax.spines[:].set_visible(False)
    plots.show(fig, "Each fold holds out a different fifth of the rows, so each is held out once.")
