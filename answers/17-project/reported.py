import numpy as np

X = np.array(my_table, dtype=float)
hidden = np.array(hide(X, np.random.default_rng(0)), dtype=bool)
misses = {"baseline": baseline(X, hidden) - X, "low_rank": low_rank(X, hidden) - X}
misses = {name: np.asarray(miss)[hidden] for name, miss in misses.items()}


# %% right: to three digits
reported = {name: float(f"{np.sqrt(np.nanmean(miss**2)):.3g}") for name, miss in misses.items()}


# %% wrong: no root
# hint: take its root
reported = {name: np.nanmean(miss**2) for name, miss in misses.items()}


# %% wrong: averages over the whole table
# hint: hidden entries alone
reported = {name: np.sqrt(np.nansum(miss**2) / X.size) for name, miss in misses.items()}


# %% wrong: numbers that no cell gave
# hint: again, and report that error
reported = {"baseline": 1.84, "low_rank": 0.112}
