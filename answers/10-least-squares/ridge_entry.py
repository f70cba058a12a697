# %% right: as a fraction
ridge_entry = 5 / 2


# %% right: filter times solution
ridge_entry = 4 / (4 + 4) * 10 / 2


# %% wrong: no ridge
# hint: without ridge
ridge_entry = 5


# %% wrong: the filter
# hint: is the filter factor
ridge_entry = 0.5


# %% wrong: squares alpha
# hint: not its square
ridge_entry = 1


# %% wrong: does not square
# hint: Square the singular value
ridge_entry = 1.67
