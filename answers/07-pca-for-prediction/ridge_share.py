n, variance, alpha = mine.rows, mine.variance, mine.alpha
square = (n - 1) * variance
right = square / (square + alpha)


# %% right: not rounded
ridge_share = right


# %% wrong: the variance for the square
# hint: squared singular value
ridge_share = round(variance / (variance + alpha), 3)


# %% wrong: n for n - 1
# hint: not by n
ridge_share = round(n * variance / (n * variance + alpha), 3)


# %% wrong: ridge's own factor
# hint: divides by s
ridge_share = round(square**0.5 / (square + alpha), 3)


# %% wrong: the part lost
# hint: takes away
ridge_share = round(1 - right, 3)
