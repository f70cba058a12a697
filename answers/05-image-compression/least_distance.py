# %% right: as arithmetic
least_distance = (144 + 16 + 9) ** 0.5


# %% right: a float
least_distance = 13.0


# %% wrong: adds the values
# hint: by their squares
least_distance = 19


# %% wrong: no root
# hint: squared distance
least_distance = 169


# %% wrong: the spectral norm
# hint: not just the largest
least_distance = 12


# %% wrong: rank 2
# hint: only one layer
least_distance = 5


# %% wrong: relative
# hint: relative error
least_distance = 0.48
