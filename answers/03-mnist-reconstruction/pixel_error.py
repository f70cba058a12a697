# %% right: worked out in the cell
pixel_error = (9 / 400) ** 0.5


# %% wrong: no root
# hint: take its root
pixel_error = 0.0225


# %% wrong: a whole image
# hint: whole image
pixel_error = 3


# %% wrong: the variance kept
# hint: not the variance kept
pixel_error = 0.3


# %% wrong: the share left out
# hint: no units
pixel_error = 0.2
