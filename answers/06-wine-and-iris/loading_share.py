# %% right: as arithmetic
loading_share = (0.81 + 0.64 + 0.49 + 0.16) / 5


# %% right: a fraction
loading_share = 21 / 50


# %% wrong: the variance
# hint: divide it by the total
loading_share = 2.1


# %% wrong: a percentage
# hint: not a percentage
loading_share = 42


# %% wrong: the mean size
# hint: square of a loading
loading_share = 0.56


# %% wrong: four features
# hint: still adds
loading_share = 0.525
