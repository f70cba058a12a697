# %% right: more decimals
pair_pmi = 1.0986


# %% right: one decimal
pair_pmi = 1.1


# %% wrong: no logarithm
# hint: take its logarithm
pair_pmi = 3


# %% wrong: base 2
# hint: base 2
pair_pmi = 1.58


# %% wrong: base 10
# hint: base 10
pair_pmi = 0.48


# %% wrong: no total
# hint: over the total
pair_pmi = -2.59
