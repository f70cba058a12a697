import numpy as np

s = np.array(mine.values)
right = np.sum(s[1:] ** 2) ** 0.5


# %% right: not rounded
least_distance = right


# %% right: from the whole norm
least_distance = (s @ s - s[0] ** 2) ** 0.5


# %% wrong: adds the values
# hint: by their squares
least_distance = round(s[1:].sum(), 2)


# %% wrong: no root
# hint: squared distance
least_distance = round(right**2, 2)


# %% wrong: the spectral norm
# hint: not just the largest
least_distance = round(s[1], 2)


# %% wrong: rank 2
# hint: only one layer
least_distance = round(np.linalg.norm(s[2:]), 2)


# %% wrong: relative
# hint: relative error
least_distance = round(right / np.linalg.norm(s), 2)
