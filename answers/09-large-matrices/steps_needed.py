# %% right: as a float
steps_needed = 66.0


# %% right: by search
steps_needed = next(t for t in range(999) if 0.81**t < 1e-6)


# %% wrong: the ratio of the singular values
# hint: squares
steps_needed = 132


# %% wrong: rounds down
# hint: Round up
steps_needed = 65


# %% wrong: does not round
# hint: Round up
steps_needed = 65.56


# %% wrong: uses the gap
# hint: not by the gap
steps_needed = 9
