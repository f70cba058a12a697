import numpy as np

row, b = np.array(mine.row), mine.b
length = np.linalg.norm(row)
right = row[0] * b / length**2


# %% right: not rounded
shortest_entry = right


# %% right: by the pseudoinverse
shortest_entry = np.linalg.pinv([row])[0, 0] * b


# %% wrong: the length
# hint: length of the shortest
shortest_entry = round(b / length, 2)


# %% wrong: one unknown alone
# hint: Sharing the work
shortest_entry = round(b / row[0], 2)


# %% wrong: equal entries
# hint: along the row
shortest_entry = round(b / row.sum(), 2)


# %% wrong: divides by the length
# hint: squared length
shortest_entry = round(right * length, 2)


# %% wrong: the multiple
# hint: first entry
shortest_entry = round(b / length**2, 2)
