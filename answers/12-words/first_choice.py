# %% right: a capital letter
first_choice = "B"


# %% right: in brackets
first_choice = "(b)"


# %% wrong: the solver
# hint: whole component
first_choice = "a"


# %% wrong: unit rows
# hint: both signs
first_choice = "c"


# %% wrong: the length
# hint: same length
first_choice = "d"
