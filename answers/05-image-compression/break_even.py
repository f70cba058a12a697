# %% right: as arithmetic
break_even = 1080 * 1920 // 3001


# %% right: a float
break_even = 690.0


# %% wrong: rounds up
# hint: just over
break_even = 691


# %% wrong: one short
# hint: still saves
break_even = 689


# %% wrong: a square middle factor
# hint: as a vector
break_even = 579


# %% wrong: the full rank
# hint: full rank
break_even = 1080
