# %% right: a capital letter
limit_choice = "A"


# %% right: in brackets
limit_choice = "(a)"


# %% wrong: PCR alone
# hint: same space
limit_choice = "b"


# %% wrong: PLS alone
# hint: nothing is left out
limit_choice = "c"


# %% wrong: neither
# hint: only one term
limit_choice = "d"
