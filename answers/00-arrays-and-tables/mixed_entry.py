import numpy as np

matrix, vector = np.array(mine.A), np.array(mine.x)


# %% right: as arithmetic
mixed_entry = sum(entry * weight for entry, weight in zip(mine.A[1], mine.x, strict=True))


# %% wrong: counts from 1
# hint: count from 0
mixed_entry = (matrix @ vector)[0]


# %% wrong: mixes the rows
# hint: mix its columns
mixed_entry = (vector @ matrix)[1]


# %% wrong: one term
# hint: That is one term
mixed_entry = (matrix * vector)[1, 1]


# %% wrong: one weight
# hint: its own weight
mixed_entry = matrix[1].sum() * vector[1]
