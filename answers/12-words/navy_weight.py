import numpy as np

uses = np.array(mine.uses)
row = uses * np.log(mine.documents / np.array(mine.held))
right = row[1] / np.linalg.norm(row)


# %% right: not rounded
navy_weight = right


# %% right: from rounded weights
navy_weight = row.round(2)[1] / np.linalg.norm(row.round(2))


# %% wrong: does not scale
# hint: Now scale
navy_weight = round(row[1], 2)


# %% wrong: scales by the sum
# hint: not by its sum
navy_weight = round(row[1] / row.sum(), 2)


# %% wrong: does not weight
# hint: Weight each count
navy_weight = round(uses[1] / np.linalg.norm(uses), 2)


# %% wrong: the other word
# hint: other word
navy_weight = round(row[2] / np.linalg.norm(row), 2)
