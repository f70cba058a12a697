import numpy as np

singular, tau = np.array(mine.values), mine.tau
kept = np.maximum(singular - tau, 0)
right = np.sum((singular - kept) ** 2)


# %% right: as a float
shrink_cost = float(right)


# %% right: as a sum
shrink_cost = tau**2 + tau**2 + singular[2] ** 2


# %% wrong: overshoots
# hint: stops at 0
shrink_cost = round(3 * tau**2, 2)


# %% wrong: truncates
# hint: shrink too
shrink_cost = round(singular[2] ** 2, 2)


# %% wrong: forgets the last
# hint: reaches 0
shrink_cost = round(2 * tau**2, 2)


# %% wrong: does not square
# hint: Square the
shrink_cost = round(np.sum(singular - kept), 2)


# %% wrong: the norm
# hint: asks for its square
shrink_cost = round(right**0.5, 2)


# %% wrong: the norm of L
# hint: not of the difference
shrink_cost = round(kept @ kept, 2)


# %% wrong: squares first
# hint: Subtract before
shrink_cost = round(singular @ singular - kept @ kept, 2)
