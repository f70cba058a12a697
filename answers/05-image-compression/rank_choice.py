# %% right: a capital letter
rank_choice = "A"


# %% right: in brackets
rank_choice = "(a)"


# %% wrong: a quarter turn
# hint: change places
rank_choice = "b"


# %% wrong: mirroring
# hint: only reverses
rank_choice = "c"


# %% wrong: shuffling
# hint: only reorders
rank_choice = "d"
