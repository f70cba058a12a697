# %% right: a fraction
navy_weight = 3 / 5


# %% right: from rounded logarithms
navy_weight = 2.08 / 3.47


# %% wrong: does not scale
# hint: Now scale
navy_weight = 2.08


# %% wrong: scales by the sum
# hint: not by its sum
navy_weight = 0.43


# %% wrong: does not weight
# hint: Weight each count
navy_weight = 0.49


# %% wrong: the other word
# hint: other word
navy_weight = 0.8
