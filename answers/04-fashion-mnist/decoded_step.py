top, noise, t = mine.values[0], sum(mine.values[2:]) / 2, mine.t
right = t * (top - noise) / top


# %% right: not rounded
decoded_step = right


# %% wrong: plain PCA
# hint: prior pulls
decoded_step = round(t, 2)


# %% wrong: not decoded
# hint: now decode
decoded_step = round(t * (top - noise) ** 0.5 / top, 2)


# %% wrong: sums the discarded
# hint: not their sum
decoded_step = round(t * (top - 2 * noise) / top, 2)


# %% wrong: unit weights
# hint: not unit vectors
decoded_step = round(t / (1 + noise), 2)


# %% wrong: keeps the noise in the weights
# hint: Take sigma2
decoded_step = round(t * top / (top + noise), 2)
