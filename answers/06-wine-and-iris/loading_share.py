import numpy as np

column = np.array(mine.loadings)
right = column @ column / 5


# %% right: as arithmetic
loading_share = sum(loading**2 for loading in mine.loadings) / 5


# %% wrong: the variance
# hint: divide it by the total
loading_share = round(5 * right, 3)


# %% wrong: a percentage
# hint: not a percentage
loading_share = round(100 * right, 3)


# %% wrong: the mean size
# hint: square of a loading
loading_share = abs(column).mean()


# %% wrong: four features
# hint: still adds
loading_share = round(5 * right / 4, 3)
