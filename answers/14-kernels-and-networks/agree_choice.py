# %% right: a capital letter
agree_choice = "C"


# %% right: in brackets
agree_choice = "(c)"


# %% wrong: centred
# hint: Centred inputs
agree_choice = "a"


# %% wrong: standardised
# hint: Correlated columns
agree_choice = "b"


# %% wrong: uncorrelated
# hint: longer column
agree_choice = "d"
