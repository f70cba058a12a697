# %% right: as a float
update_rank = 7.0


# %% right: rounded down
update_rank = 3 * 60 * 40 // (10 * (60 + 40))


# %% wrong: does not round
# hint: round down
update_rank = 7.2


# %% wrong: rounds up
# hint: round down
update_rank = 8


# %% wrong: one factor alone
# hint: Both factors
update_rank = 12


# %% wrong: the break-even rank
# hint: only a share
update_rank = 24
