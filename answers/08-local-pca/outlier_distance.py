# %% right: as arithmetic
outlier_distance = (396 / 0.99) ** 0.5


# %% right: as an integer
outlier_distance = 20


# %% wrong: leaves the mean at the origin
# hint: moves the mean
outlier_distance = 19.9


# %% wrong: counts only the new point
# hint: other 99
outlier_distance = 20.1


# %% wrong: takes no root
# hint: square of the distance
outlier_distance = 400


# %% wrong: matches the variance
# hint: not the variance
outlier_distance = 2
