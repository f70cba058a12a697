import math

first, second, third, fourth = mine.variances
factor = 2 * mine.error / (second - third) / 0.1


# %% right: not rounded
rows_needed = mine.rows * factor**2


# %% right: one more, to be safe
rows_needed = math.ceil(mine.rows * factor**2) + 1


# %% wrong: the first gap
# hint: at the cut
rows_needed = round(mine.rows * (20 * mine.error / (first - second)) ** 2)


# %% wrong: from the first to the third
# hint: at the cut
rows_needed = round(mine.rows * (20 * mine.error / (first - third)) ** 2)


# %% wrong: does not square
# hint: four times
rows_needed = round(mine.rows * factor)


# %% wrong: no factor of 2
# hint: factor of 2
rows_needed = round(mine.rows * factor**2 / 4)


# %% wrong: the ratio
# hint: how many times
rows_needed = round(factor**2)


# %% wrong: the rows to add
# hint: rows in all
rows_needed = round(mine.rows * (factor**2 - 1))
