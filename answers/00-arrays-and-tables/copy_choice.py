# %% right: in brackets
copy_choice = "(d)"


# %% wrong: a second name
# hint: copies nothing
copy_choice = "a"


# %% wrong: a column
# hint: is a view
copy_choice = "b"


# %% wrong: a transpose
# hint: A transpose is a view
copy_choice = "c"
