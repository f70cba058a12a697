# %% right: as a float
shrink_cost = 22.0


# %% right: as a sum
shrink_cost = 3**2 + 3**2 + 2**2


# %% wrong: overshoots
# hint: stops at 0
shrink_cost = 27


# %% wrong: truncates
# hint: shrink too
shrink_cost = 4


# %% wrong: does not square
# hint: Square the
shrink_cost = 8


# %% wrong: the norm
# hint: asks for its square
shrink_cost = 4.69


# %% wrong: the norm of L
# hint: not of the difference
shrink_cost = 40
