# %% right: as arithmetic
readings_needed = 1 + 2 * 3 + 1


# %% right: as a float
readings_needed = 8.0


# %% wrong: forgets the small matrix
# hint: small matrix
readings_needed = 7


# %% wrong: one product in each step
# hint: two products
readings_needed = 5


# %% wrong: counts the lift
# hint: Lifting
readings_needed = 9
