apart = mine.first - 2 * mine.both + mine.second
right = apart / 4


# %% right: from the distance between the points
kernel_score = (apart**0.5 / 2) ** 2


# %% wrong: the squared distance
# hint: half that distance
kernel_score = round(apart, 2)


# %% wrong: the eigenvalue
# hint: both squared scores
kernel_score = round(apart / 2, 2)


# %% wrong: the score
# hint: square it
kernel_score = round(right**0.5, 2)


# %% wrong: a unit eigenvector
# hint: unit eigenvector
kernel_score = 0.5


# %% wrong: scales by the eigenvalue
# hint: not by the eigenvalue
kernel_score = round(apart**2 / 8, 2)
