import math

import numpy as np


# %% right: from the root mean square
def psnr(original, approx):
    errors = np.subtract(original, approx, dtype=float).ravel()
    return 20 * math.log10(255 / math.sqrt(errors @ errors / errors.size))


# %% right: on a scale of 1
def psnr(original, approx):
    return -10 * np.log10(np.square(original / 255 - approx / 255).mean())


# %% right: loops
def psnr(original, approx):
    pairs = zip(original.flat, approx.flat, strict=True)
    total = sum((float(a) - float(b)) ** 2 for a, b in pairs)
    return 10 * math.log10(255**2 * original.size / total)


# %% wrong: subtracts bytes
# hint: wraps round
def psnr(original, approx):
    return 10 * np.log10(255**2 / np.mean((original - approx) ** 2))


# %% wrong: converts too late
# hint: wraps round
def psnr(original, approx):
    return 10 * np.log10(255**2 / np.mean((original - approx).astype(float) ** 2))


# %% wrong: converts to integers
# hint: is there a guard term such as `+ 1e-5`
def psnr(original, approx):
    return 10 * np.log10(255**2 / np.mean((original.astype(int) - approx.astype(int)) ** 2))


# %% wrong: clips
# hint: A picture of floats must be used as it
def psnr(original, approx):
    return 10 * np.log10(255**2 / np.mean((1.0 * original - np.clip(approx, 0, 255)) ** 2))


# %% wrong: the natural logarithm
# hint: base 10
def psnr(original, approx):
    return 10 * np.log(255**2 / np.mean((1.0 * original - approx) ** 2))


# %% wrong: twenty with squares
# hint: factor is 10
def psnr(original, approx):
    return 20 * np.log10(255**2 / np.mean((1.0 * original - approx) ** 2))


# %% wrong: the picture's own peak
# hint: peak is 255
def psnr(original, approx):
    return 10 * np.log10(float(original.max()) ** 2 / np.mean((1.0 * original - approx) ** 2))


# %% wrong: a sum of squares
# hint: Average
def psnr(original, approx):
    return 10 * np.log10(255**2 / np.sum((1.0 * original - approx) ** 2))


# %% wrong: an unsquared peak
# hint: Square the peak
def psnr(original, approx):
    return 10 * np.log10(255 / np.mean((1.0 * original - approx) ** 2))


# %% wrong: divides by the pixels of one channel
# hint: every channel
def psnr(original, approx):
    total = np.sum((1.0 * original - approx) ** 2)
    return 10 * np.log10(255**2 * original.shape[0] * original.shape[1] / total)


# %% wrong: a constant for safety
# hint: is there a guard term such as `+ 1e-5`
def psnr(original, approx):
    return 10 * np.log10(255**2 / (np.mean((1.0 * original - approx) ** 2) + 1e-10))
