# %% right: as a float
gram_variance = 18.0


# %% right: from the centred rows
gram_variance = 2 * (1 + 4 + 4)


# %% wrong: divides by n
# hint: divides by n
gram_variance = 9


# %% wrong: does not centre on the mean
# hint: from their mean
gram_variance = 36


# %% wrong: the deviation
# hint: Square it
gram_variance = 4.24


# %% wrong: divides by the columns
# hint: not of columns
gram_variance = 6
