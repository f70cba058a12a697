# %% right: a fraction
gap_guess = 5 / 3


# %% right: from a rounded u
gap_guess = 2 * 0.83


# %% wrong: u itself
# hint: That is u
gap_guess = 0.83


# %% wrong: no penalty
# hint: left out
gap_guess = 2


# %% wrong: the gap as 0
# hint: not a 0
gap_guess = 1.25


# %% wrong: alpha squared
# hint: not its square
gap_guess = 1.43
