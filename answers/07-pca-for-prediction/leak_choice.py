# %% right: a capital letter
leak_choice = "B"


# %% right: in brackets
leak_choice = "(b)"


# %% wrong: filling gaps
# hint: learnt from all the rows
leak_choice = "a"


# %% wrong: selecting without y
# hint: leak without y
leak_choice = "c"


# %% wrong: scaling
# hint: part of each column's deviation
leak_choice = "d"
