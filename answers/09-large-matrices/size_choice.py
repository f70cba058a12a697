# %% right: a capital letter
size_choice = "C"


# %% right: in brackets
size_choice = "(c)"


# %% wrong: compares entries
# hint: not entries
size_choice = "a"


# %% wrong: only the threshold grows
# hint: rises faster
size_choice = "b"


# %% wrong: noise overtakes the threshold
# hint: in proportion
size_choice = "d"
