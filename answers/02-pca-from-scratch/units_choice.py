# %% right: a capital letter
units_choice = "D"


# %% right: in brackets
units_choice = "(d)"


# %% wrong: PCA ignores units
# hint: does not rescale
units_choice = "a"


# %% wrong: variance scales like a length
# hint: square
units_choice = "b"


# %% wrong: the mean matters
# hint: Centring
units_choice = "c"
