import numpy as np

half, both = (mine.first + mine.second) / 2, mine.both
right = half - both


# %% right: as the total less the variance along the line
residual_variance = 2 * half - (2 * half + 2 * both) / 2


# %% right: with rounding error
residual_variance = right - 2e-15


# %% wrong: the variance along the line
# hint: rest of the total
residual_variance = round(half + both, 2)


# %% wrong: ignores the covariance
# hint: counts too
residual_variance = round(half, 2)


# %% wrong: counts the covariance once
# hint: appears twice
residual_variance = round(half - both / 2, 2)


# %% wrong: a direction of the wrong length
# hint: length 1
residual_variance = 2 * right


# %% wrong: the smaller eigenvalue
# hint: best line
residual_variance = round(half - np.hypot(mine.first - half, both), 2)
