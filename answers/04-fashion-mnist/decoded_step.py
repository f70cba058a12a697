# %% right: worked out in the cell
decoded_step = 6 * 10 / 12


# %% wrong: plain PCA
# hint: prior pulls
decoded_step = 6


# %% wrong: not decoded
# hint: now decode
decoded_step = 1.58


# %% wrong: sums the discarded
# hint: not their sum
decoded_step = 4


# %% wrong: unit weights
# hint: not unit vectors
decoded_step = 2


# %% wrong: keeps the noise in the weights
# hint: Take sigma2
decoded_step = 5.14
