# %% right: a capital letter
restart_choice = "D"


# %% right: in brackets
restart_choice = "(d)"


# %% wrong: the clusters are unique
# hint: start decides
restart_choice = "a"


# %% wrong: the error is unique
# hint: local minimum
restart_choice = "b"


# %% wrong: local can lose to global
# hint: no worse
restart_choice = "c"
