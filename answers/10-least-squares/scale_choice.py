# %% right: a capital letter
scale_choice = "D"


# %% right: in brackets
scale_choice = "(d)"


# %% wrong: a tiny determinant
# hint: alike
scale_choice = "a"


# %% wrong: large entries
# hint: are equal
scale_choice = "b"


# %% wrong: a large difference
# hint: the ratio
scale_choice = "c"
