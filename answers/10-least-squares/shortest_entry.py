# %% right: as a float
shortest_entry = 6.0


# %% right: from the row
shortest_entry = 2 * 27 / (4 + 1 + 4)


# %% wrong: the length
# hint: length of the shortest
shortest_entry = 9


# %% wrong: one unknown alone
# hint: Sharing the work
shortest_entry = 13.5


# %% wrong: equal entries
# hint: along the row
shortest_entry = 5.4


# %% wrong: divides by the length
# hint: squared length
shortest_entry = 18
