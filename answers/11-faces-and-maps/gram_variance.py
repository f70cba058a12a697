import numpy as np

rows = np.array([mine.first, mine.second])
right = rows.var(axis=0, ddof=1).sum()


# %% right: from the covariance
gram_variance = np.linalg.eigvalsh(np.cov(rows.T))[-1]


# %% wrong: divides by n
# hint: divides by n
gram_variance = round(right / 2, 2)


# %% wrong: does not centre on the mean
# hint: from their mean
gram_variance = round(2 * right, 2)


# %% wrong: the deviation
# hint: Square it
gram_variance = round(right**0.5, 2)


# %% wrong: divides by the columns
# hint: not of columns
gram_variance = round(right / 3, 2)


# %% wrong: does not centre
# hint: Centre the rows
gram_variance = round(np.linalg.norm(rows, 2) ** 2, 2)
