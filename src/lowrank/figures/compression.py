"""Figures for "Image compression". Each takes the student's functions, or their results."""

import io
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from lowrank import plots, widgets
from lowrank.checks.cases import Matrix

Pixels = NDArray[np.uint8]
Function = Callable[..., Any]

_RANKS = (1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 255, 300, 350, 400)
_LINES = ("-", "--", "-.", ":")
_DETAIL = np.s_[84:154, 230:335]  # part of the tower, and the sky beside it


def _show_photographs(fig: Figure, alt: str) -> None:
    """Like `plots.show`, but as a good JPEG, which keeps the notebook small."""
    file = io.BytesIO()
    Image.open(io.BytesIO(plots.to_png(fig))).save(file, "jpeg", quality=78)
    plots.publish(file.getvalue(), alt, kind="image/jpeg")


def pictures(named: Mapping[str, ArrayLike], alt: str, columns: int = 2) -> None:
    """Titled pictures that fill a grid, black at 0 and white at 255."""
    rows = len(named) // columns
    h, w = np.shape(next(iter(named.values())))[:2]
    height = np.clip(8.4 / columns * h / w, 1, 4) + 0.4
    fig, grid = plots.figure(rows, columns, (8.4, rows * height), squeeze=False)
    for ax, (title, pixels) in zip(grid.flat, named.items(), strict=True):
        plots.image(ax, pixels, title, limit=255)
    _show_photographs(fig, alt)


def close_up(gray: ArrayLike, top: int, left: int) -> None:
    """The picture, and the numbers in one small window of it."""
    gray = np.asarray(gray)
    window = gray[top : top + 6, left : left + 8]
    fig, (whole, part) = plots.figure(1, 2, (8.4, 3.3), width_ratios=(9, 8))
    plots.image(whole, gray, f"{gray.shape[0]} rows, {gray.shape[1]} columns", limit=255)
    whole.add_patch(Rectangle((left - 3, top - 3), 13, 11, fill=False, ec=plots.RED, linewidth=2))
    plots.image(part, window, "Inside the small box", limit=255).set_interpolation("nearest")
    for (row, column), value in np.ndenumerate(window):
        colour = "white" if value < 128 else "black"
        part.text(column, row, f"{value:.0f}", c=colour, size=9, ha="center", va="center")
    _show_photographs(
        fig,
        "The photograph in grey, and a window of 48 pixels on the edge of a roof, each with its "
        "number: small on the dark roof and large in the bright sky.",
    )


def spectrum(s: ArrayLike, relative_error: Function) -> None:
    """The singular values, and the error that is left at each rank."""
    s = np.asarray(s, float)
    ranks = np.arange(1, len(s) + 1)
    fig, (left, right) = plots.figure(1, 2, (8.4, 3.1))
    left.semilogy(ranks, s)
    left.set(xlabel="layer $j$", ylabel="singular value $s_j$", title="Strength of each layer")
    right.plot(ranks, np.ravel([relative_error(s.copy(), int(k)) for k in ranks]))
    right.set(xlabel="rank $k$", ylabel="relative error", title="What is left out", ylim=(0, None))
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    plots.show(
        fig,
        "The singular values plunge at first, and then decline slowly over hundreds of layers. "
        "The error likewise falls fast, from 29% at rank 1, and then slowly.",
    )


def rank_slider(
    gray: Matrix, compress: Function, decompress: Function, storage_ratio: Function, psnr: Function
) -> None:
    """The picture at a chosen rank, and that rank's place on the curve of quality against size."""
    rebuilt = {k: np.asarray(decompress(*compress(gray.copy(), k)), np.float32) for k in _RANKS}
    sizes = np.ravel([storage_ratio(gray.shape, k) for k in _RANKS])
    qualities = np.ravel([psnr(gray.copy(), rebuilt[k].astype(float)) for k in _RANKS])

    def draw(k: int) -> Figure:
        at = _RANKS.index(k)
        error = np.linalg.norm(gray - rebuilt[k]) / np.linalg.norm(gray)
        fig, (left, right) = plots.figure(1, 2, (8.4, 3.5), width_ratios=(5, 3))
        plots.image(left, rebuilt[k], f"Rank {k}: relative error {error:.1%}", limit=255)
        right.plot(sizes, qualities)
        right.plot(sizes[at], qualities[at], "o", color=plots.RED, markersize=8)
        right.axvline(1, color=plots.GREY, linestyle="--", linewidth=1)
        right.text(0.97, 77, "break-even", size=9, ha="right", va="top")
        right.set(xlabel="storage", ylabel="PSNR (dB)", xlim=(-0.05, 1.65), ylim=(10, 80))
        right.set(xticks=(0, 0.5, 1, 1.5), yticks=(20, 40, 60, 80))
        right.set_title(f"Storage {sizes[at]:.1%}, {qualities[at]:.1f} dB")
        right.xaxis.set_major_formatter(PercentFormatter(1))
        return fig

    widgets.explore(
        draw,
        "The photograph at rank 10, blurred and streaked, beside a curve on which quality rises "
        "with storage.",
        [{"k": 20}, {"k": 100}],
        k=widgets.Slider("rank", _RANKS, 10),
    )


def error_curves(grays: Mapping[str, Matrix], compress: Function, relative_error: Function) -> None:
    """Each picture's relative error at the first hundred ranks."""
    ranks = range(1, 101)
    fig, ax = plots.figure(size=(6.8, 3.0))
    for (name, gray), line in zip(grays.items(), _LINES, strict=False):
        s = np.asarray(compress(gray.copy(), min(gray.shape))[1], float)
        errors = np.ravel([relative_error(s.copy(), k) for k in ranks])
        ax.plot(ranks, errors, line, label=name, clip_on=False, zorder=3)
    ax.set(xlabel="rank $k$", ylabel="relative error", xlim=(0, 100), ylim=(0, None))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    fig.legend(loc="outside right center")
    plots.show(
        fig,
        "The error of the stripes is zero from rank 1. That of the photograph falls fast and then "
        "slowly. That of the noise starts at 50% and falls only slowly.",
    )


@dataclass(frozen=True)
class _Saved:
    """A picture after a trip through a file."""

    setting: str
    size: int
    pixels: Matrix


def _as_jpeg(original: Pixels, quality: int) -> _Saved:
    file = io.BytesIO()
    Image.fromarray(original).save(file, "jpeg", quality=quality, optimize=True)
    return _Saved(f"JPEG, quality {quality}", file.tell(), np.asarray(Image.open(file), float))


def _as_bytes(factors: Sequence[ArrayLike], decompress: Function) -> _Saved:
    """Each vector in whole steps from -127 to 127, with one 4-byte weight per layer, zipped."""
    U, s, Vt = (np.asarray(factor, float) for factor in factors)
    left_step, right_step = np.abs(U).max(axis=0) / 127, np.abs(Vt).max(axis=1) / 127
    left, right = np.rint(U / left_step), np.rint(Vt / right_step[:, None])
    weights = (s * left_step * right_step).astype(np.float32)
    stored = np.hstack([left.T, right]).astype(np.int8).tobytes() + weights.tobytes()
    pixels = np.clip(np.asarray(decompress(left, weights.astype(float), right), float), 0, 255)
    return _Saved(f"SVD, rank {len(s)}", len(zlib.compress(stored, 9)), pixels)


def against_jpeg(
    original: Pixels, k: int, compress: Function, decompress: Function, psnr: Function
) -> None:
    """Rank k beside the best JPEG that is no larger, and both methods over a range of sizes."""
    ranks = sorted({4, 10, 20, 40, 60, 80, k})
    svds = [_as_bytes(compress(original.astype(float), rank), decompress) for rank in ranks]
    jpegs = [_as_jpeg(original, quality) for quality in range(1, 86)]
    svd = svds[ranks.index(k)]
    jpeg = max((j for j in jpegs if j.size <= svd.size), key=lambda j: j.size, default=jpegs[0])

    def decibels(saved: _Saved) -> float:
        return np.asarray(psnr(original.astype(float), saved.pixels), float).item()

    fig, axes = plots.figure(1, 3, (9, 2.55))
    plots.image(axes[0], original[_DETAIL], f"Original\n{original.size:,} bytes")
    for ax, saved in zip(axes[1:], (svd, jpeg), strict=True):
        title = f"{saved.setting}\n{saved.size:,} bytes, {decibels(saved):.1f} dB"
        plots.image(ax, saved.pixels[_DETAIL], title, limit=255)
    for ax in axes:
        ax.images[0].set_interpolation("nearest")
    plots.show(
        fig,
        "A detail of the tower, three times. At equal size the SVD's version is blurred, with "
        "mottling in the sky, while the JPEG keeps the tiles and edges sharp.",
    )
    fig, ax = plots.figure(size=(6.0, 3.0))
    for files, name, line in ((jpegs[::7], "JPEG", "s--"), (svds, "SVD", "o-")):
        ax.plot([f.size / 1000 for f in files], [decibels(f) for f in files], line, label=name)
    ax.set(xlabel="size of the file (thousands of bytes)", ylabel="PSNR (dB)", xlim=(0, None))
    ax.legend()
    plots.show(fig, "Quality against size. The JPEG's curve lies above the SVD's all the way.")
