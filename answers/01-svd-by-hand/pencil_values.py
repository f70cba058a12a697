import numpy as np

M = np.array([[mine.a, mine.b], [mine.c, mine.d]])
s = np.linalg.svd(M)[1]


# %% right: as roots
pencil_values = np.sqrt(np.linalg.eigvalsh(M.T @ M))[::-1]


# %% right: a tuple
pencil_values = tuple(s)


# %% wrong: the eigenvalues
# hint: square roots
pencil_values = s**2


# %% wrong: ascending
# hint: largest first
pencil_values = s[::-1].round(2)


# %% wrong: a negative root
# hint: never negative
pencil_values = s * [1, -1]


# %% wrong: the columns' lengths
# hint: off the diagonal
pencil_values = np.sort(np.linalg.norm(M, axis=0))[::-1].round(2)


# %% wrong: a slip in the quadratic
# hint: trace
pencil_values = s + np.array([0.2, 0.5])
