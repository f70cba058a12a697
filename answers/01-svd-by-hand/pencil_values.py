import numpy as np

# %% right: as roots
pencil_values = np.sqrt([49, 9])


# %% right: a tuple
pencil_values = 7.0, 3.0


# %% wrong: the eigenvalues
# hint: square roots
pencil_values = [49, 9]


# %% wrong: ascending
# hint: largest first
pencil_values = [3, 7]


# %% wrong: a negative root
# hint: never negative
pencil_values = [7, -3]


# %% wrong: the columns' lengths
# hint: off the diagonal
pencil_values = [6.4, 4.12]


# %% wrong: a slip in the quadratic
# hint: trace
pencil_values = [7.2, 2.5]
