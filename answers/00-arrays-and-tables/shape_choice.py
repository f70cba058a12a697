# %% right: a capital letter
shape_choice = "B"


# %% wrong: a vector
# hint: never removes an axis
shape_choice = "a"


# %% wrong: a column
# hint: meets the 1
shape_choice = "c"


# %% wrong: an error
# hint: fits any other
shape_choice = "d"
