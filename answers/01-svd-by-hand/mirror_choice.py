# %% right: a capital letter
mirror_choice = "C"


# %% right: in brackets
mirror_choice = "(c)"


# %% wrong: a negative singular value
# hint: never negative
mirror_choice = "a"


# %% wrong: two reflections
# hint: cancel
mirror_choice = "b"


# %% wrong: only the figure's signs
# hint: flipping a pair
mirror_choice = "d"
