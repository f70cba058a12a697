# %% right: a capital letter
bound_choice = "C"


# %% right: in brackets
bound_choice = "(c)"


# %% wrong: the second direction
# hint: smaller than the error
bound_choice = "a"


# %% wrong: a relative bound
# hint: however small
bound_choice = "b"


# %% wrong: the total
# hint: the same way
bound_choice = "d"
