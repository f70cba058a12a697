# %% right: as arithmetic
model_size = 10 * (784 + 784 * 5)


# %% right: as a float
model_size = 47040.0


# %% wrong: no means
# hint: a mean as well
model_size = 39200


# %% wrong: one shared mean
# hint: mean of its own
model_size = 39984


# %% wrong: one cluster
# hint: there are ten
model_size = 4704
