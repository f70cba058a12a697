# %% right: as arithmetic
filled_variance = 12 * 20 / 30


# %% right: a whole number
filled_variance = 8


# %% wrong: unchanged
# hint: number of entries grows
filled_variance = 12


# %% wrong: population divisors
# hint: one less
filled_variance = 8.13


# %% wrong: divides by 31
# hint: one less
filled_variance = 7.74
