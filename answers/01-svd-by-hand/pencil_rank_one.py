import numpy as np

# %% right: as a product
pencil_rank_one = 4.515 * np.outer([-0.982, -0.189], [-0.561, 0.828])


# %% right: from factors of two decimals
pencil_rank_one = [[2.48, -3.67], [0.48, -0.71]]


# %% wrong: transposed
# hint: transposed
pencil_rank_one = [[2.49, 0.48], [-3.67, -0.71]]


# %% wrong: no singular value
# hint: by its singular value
pencil_rank_one = [[0.55, -0.81], [0.11, -0.16]]


# %% wrong: the eigenvalue
# hint: not by its square
pencil_rank_one = [[11.22, -16.58], [2.16, -3.19]]


# %% wrong: one sign flipped
# hint: only one of
pencil_rank_one = [[-2.49, 3.67], [-0.48, 0.71]]


# %% wrong: the second layer
# hint: second layer
pencil_rank_one = [[-0.49, -0.33], [2.52, 1.71]]


# %% wrong: both layers
# hint: A itself
pencil_rank_one = [[2, -4], [3, 1]]


# %% wrong: a lost minus
# hint: sign of each entry
pencil_rank_one = [[2.49, -3.67], [0.48, 0.71]]


# %% wrong: one decimal
# hint: three decimals
pencil_rank_one = [[2.5, -3.7], [0.5, -0.7]]
