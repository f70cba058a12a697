# %% right: a capital letter
change_choice = "C"


# %% right: in brackets
change_choice = "(c)"


# %% wrong: a change of unit
# hint: removes the shift
change_choice = "a"


# %% wrong: a change of sign
# hint: reflects the cloud
change_choice = "b"


# %% wrong: a change of order
# hint: renames the axes
change_choice = "d"
