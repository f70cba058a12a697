# %% right: a capital letter
order_choice = "C"


# %% wrong: believes the tutorial
# hint: does not reverse
order_choice = "a"


# %% wrong: only swapped
# hint: kept ten
order_choice = "b"


# %% wrong: the very last
# hint: not of B
order_choice = "d"
