# %% right: a capital in brackets
twice_choice = "(C)"


# %% wrong: shrinks again
# hint: noise that remains
twice_choice = "a"


# %% wrong: drifts to the mean
# hint: does not shrink
twice_choice = "b"


# %% wrong: half the components
# hint: same k
twice_choice = "d"
