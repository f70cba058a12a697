# %% right: a capital letter
copies_choice = "B"


# %% right: in brackets
copies_choice = "(b)"


# %% wrong: no change
# hint: independent people
copies_choice = "a"


# %% wrong: fewer components
# hint: thresholds fall
copies_choice = "c"


# %% wrong: wider angles
# hint: closer to its table
copies_choice = "d"
