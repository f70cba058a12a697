# %% right: as arithmetic
ridge_share = 36 / (36 + 12)


# %% right: a fraction
ridge_share = 3 / 4


# %% wrong: the variance for the square
# hint: squared singular value
ridge_share = 0.43


# %% wrong: n for n - 1
# hint: not by n
ridge_share = 0.79


# %% wrong: ridge's own factor
# hint: divides by s
ridge_share = 0.125


# %% wrong: the part lost
# hint: takes away
ridge_share = 0.25
