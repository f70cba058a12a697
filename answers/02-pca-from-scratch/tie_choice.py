# %% right: a capital letter
tie_choice = "B"


# %% right: in brackets
tie_choice = "(b)"


# %% wrong: signs matter
# hint: signs cancel
tie_choice = "a"


# %% wrong: the axes of a whole tie matter
# hint: whole plane
tie_choice = "c"


# %% wrong: approximations are always unique
# hint: tie is split
tie_choice = "d"
