# %% right: as arithmetic
residual_variance = 15 - (9 + 2 + 2 + 6) / 2


# %% right: with rounding error
residual_variance = 5.499999999999998


# %% wrong: the variance along the line
# hint: rest of the total
residual_variance = 9.5


# %% wrong: ignores the covariance
# hint: counts too
residual_variance = 7.5


# %% wrong: counts the covariance once
# hint: appears twice
residual_variance = 6.5


# %% wrong: a direction of the wrong length
# hint: length 1
residual_variance = 11


# %% wrong: the smaller eigenvalue
# hint: best line
residual_variance = 5
