squares = mine.squares
right = (100 * squares / 99) ** 0.5


# %% right: not rounded
outlier_distance = right


# %% wrong: leaves the mean at the origin
# hint: moves the mean
outlier_distance = round(squares**0.5, 2)


# %% wrong: counts only the new point
# hint: other 99
outlier_distance = round(squares**0.5 / 0.99, 2)


# %% wrong: takes no root
# hint: square of the distance
outlier_distance = right**2


# %% wrong: matches the variance
# hint: not the variance
outlier_distance = round(right / 10, 2)
