# %% right: a capital letter
empty_choice = "D"


# %% right: in brackets
empty_choice = "(d)"


# %% wrong: the party line
# hint: which of them
empty_choice = "a"


# %% wrong: means
# hint: takes no means
empty_choice = "b"


# %% wrong: NaN
# hint: no NaN is left
empty_choice = "c"
