import numpy as np

# %% right: exact, with the first pair flipped
pencil_U = np.array([[-2, -1], [-1, 2]]) / np.sqrt(5)
pencil_V = np.array([[-1, -2], [-2, 1]]) / np.sqrt(5)


# %% right: two decimals, with the second pair flipped
pencil_U = [[0.89, 0.45], [0.45, -0.89]]
pencil_V = [[0.45, 0.89], [0.89, -0.45]]


# %% right: both pairs flipped, and rounded along the way
pencil_U = [[-0.89, 0.44], [-0.44, -0.9]]
pencil_V = [[-0.45, 0.89], [-0.89, -0.45]]


# %% wrong: signs that do not match
# hint: signs of U
pencil_U = [[0.89, 0.45], [0.45, -0.89]]
pencil_V = [[0.45, -0.89], [0.89, 0.45]]


# %% wrong: the transpose of V
# hint: columns of V
pencil_U = [[0.89, -0.45], [0.45, 0.89]]
pencil_V = [[0.45, 0.89], [-0.89, 0.45]]


# %% wrong: the transpose of U
# hint: columns of U
pencil_U = [[0.89, 0.45], [-0.45, 0.89]]
pencil_V = [[0.45, -0.89], [0.89, 0.45]]


# %% wrong: U and V swapped
# hint: belong in V
pencil_U = [[0.45, -0.89], [0.89, 0.45]]
pencil_V = [[0.89, -0.45], [0.45, 0.89]]


# %% wrong: the weaker pair first
# hint: larger eigenvalue
pencil_U = [[-0.45, 0.89], [0.89, 0.45]]
pencil_V = [[-0.89, 0.45], [0.45, 0.89]]


# %% wrong: not scaled
# hint: length 1
pencil_U = [[2, -1], [1, 2]]
pencil_V = [[1, -2], [2, 1]]


# %% wrong: U taken to be V
# hint: B times that column
pencil_U = [[0.45, -0.89], [0.89, 0.45]]
pencil_V = [[0.45, -0.89], [0.89, 0.45]]
