import numpy as np

ratio = (mine.second / mine.first) ** 2
steps = -mine.digits / np.log10(ratio)
right = np.ceil(steps)


# %% right: as a float
steps_needed = right


# %% right: by search
steps_needed = next(t for t in range(999) if ratio**t < 10.0**-mine.digits)


# %% wrong: the ratio of the singular values
# hint: squares
steps_needed = np.ceil(2 * steps)


# %% wrong: rounds down
# hint: Round up
steps_needed = right - 1


# %% wrong: does not round
# hint: Round up
steps_needed = steps


# %% wrong: uses the gap
# hint: not by the gap
steps_needed = np.ceil(-mine.digits / np.log10(1 - ratio))
