# %% right: as a float
kernel_score = 6.0


# %% right: from the distance between the points
kernel_score = (5 + 21 - 2 * 1) / 4


# %% wrong: the squared distance
# hint: half that distance
kernel_score = 24


# %% wrong: the eigenvalue
# hint: both squared scores
kernel_score = 12


# %% wrong: the score
# hint: square it
kernel_score = 2.45


# %% wrong: a unit eigenvector
# hint: unit eigenvector
kernel_score = 0.5
