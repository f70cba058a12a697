# %% right: a capital letter
shuffle_choice = "C"


# %% right: in brackets
shuffle_choice = "(c)"


# %% wrong: it will hold
# hint: no longer share
shuffle_choice = "a"


# %% wrong: it is a leak
# hint: real sign
shuffle_choice = "b"


# %% wrong: labels were seen
# hint: shuffled ones too
shuffle_choice = "d"
