# %% right: a capital letter
cloud_choice = "B"


# %% right: in brackets
cloud_choice = "(b)"


# %% wrong: a line
# hint: only one large
cloud_choice = "a"


# %% wrong: a disc
# hint: A ring
cloud_choice = "c"


# %% wrong: a column near zero
# hint: slanted
cloud_choice = "d"
