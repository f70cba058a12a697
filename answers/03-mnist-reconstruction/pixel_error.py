kept = mine.total * mine.percent / 100
left = mine.total - kept
right = left**0.5 / mine.side


# %% right: not rounded
pixel_error = right


# %% wrong: no root
# hint: take its root
pixel_error = round(right**2, 2)


# %% wrong: a whole image
# hint: whole image
pixel_error = round(left**0.5, 2)


# %% wrong: the variance kept
# hint: not the variance kept
pixel_error = round(kept**0.5 / mine.side, 2)


# %% wrong: the share left out
# hint: no units
pixel_error = round(left / mine.total, 2)
