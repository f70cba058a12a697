# %% right: a capital letter
negative_choice = "B"


# %% right: in brackets
negative_choice = "(b)"


# %% wrong: more dimensions
# hint: add positive eigenvalues
negative_choice = "a"


# %% wrong: a mirror image
# hint: changes no distance
negative_choice = "c"


# %% wrong: rounding
# hint: a tenth
negative_choice = "d"
