import numpy as np

monday = np.arange(20) < 10
given = np.r_[np.arange(10) < mine.on_monday, np.arange(10) >= mine.on_monday]
levels = mine.offset * monday + mine.effect * given
moved = levels - np.where(monday, levels[monday].mean(), levels[~monday].mean())
left = moved[given].mean() - moved[~given].mean()


# %% right: from the twenty readings
effect_left = left


# %% right: as a rounded float
effect_left = float(round(left, 2))


# %% wrong: the true effect
# hint: true effect
effect_left = mine.effect


# %% wrong: before removal
# hint: before the days
effect_left = round(levels[given].mean() - levels[~given].mean(), 2)


# %% wrong: nothing
# hint: survives
effect_left = 0


# %% wrong: what is lost
# hint: is lost
effect_left = round(mine.effect - left, 2)


# %% wrong: the treated alone
# hint: one group's
effect_left = round(moved[given].mean(), 2)
