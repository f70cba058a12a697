import numpy as np


def variances(X):
    return np.linalg.eigvalsh(np.cov(X.T))[::-1]


def squares(X):
    return np.linalg.svd(X, compute_uv=False) ** 2


def leading(passes):
    return np.argmin([*passes, False])


# %% right: column by column, in place
def parallel_analysis(X, shuffles, rng):
    copy, chance = X.copy(), []
    for _ in range(shuffles):
        for j in range(X.shape[1]):
            rng.shuffle(copy[:, j])
        chance.append(variances(copy))
    count = 0
    for variance, threshold in zip(variances(X), np.quantile(chance, 0.95, axis=0), strict=True):
        if variance <= threshold:
            break
        count += 1
    return count


# %% right: sorted random keys, and a rank
def parallel_analysis(X, shuffles, rng):
    orders = rng.random((shuffles, *X.shape)).argsort(axis=1)
    chance = np.sort([variances(np.take_along_axis(X, order, 0)) for order in orders], axis=0)
    return float(leading(variances(X) > chance[int(0.95 * shuffles)]))


# %% right: a child generator for each table
def parallel_analysis(X, shuffles, rng):
    chance = [variances(child.permuted(X, axis=0)) for child in rng.spawn(shuffles)]
    return leading(np.mean(variances(X) > chance, axis=0) >= 0.95)


# %% wrong: moves whole rows
# hint: whole rows
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permutation(X)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: shuffles within rows
# hint: stay in its own
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=1)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: shuffles all the centred entries
# hint: stay in its own
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X - X.mean(axis=0))) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: smallest first
# hint: smallest first
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X)[::-1] > np.percentile(chance, 95, axis=0)[::-1])


# %% wrong: compares the wrong way
# hint: below their thresholds
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) < np.percentile(chance, 95, axis=0))


# %% wrong: no centring
# hint: centre X
def parallel_analysis(X, shuffles, rng):
    chance = [squares(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(squares(X) > np.percentile(chance, 95, axis=0))


# %% wrong: counts all that pass
# hint: Stop at the first
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return np.sum(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: standardises
# hint: Do not standardise
def parallel_analysis(X, shuffles, rng):
    X = X / X.std(axis=0)
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: standard normal tables
# hint: units
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.normal(size=X.shape)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: normal tables of the same spread
# hint: its own values
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.normal(size=X.shape) * X.std(axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: draws with replacement
# hint: its own values
def parallel_analysis(X, shuffles, rng):
    chance = [
        variances(np.take_along_axis(X, rng.integers(len(X), size=X.shape), 0))
        for _ in range(shuffles)
    ]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: two divisors
# hint: same divisor
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0) * (1 - 1 / len(X)))


# %% wrong: one threshold for all
# hint: threshold of its own
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95))


# %% wrong: the percentile 0.95
# hint: takes 95
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 0.95, axis=0))


# %% wrong: the mean
# hint: not their mean
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.mean(chance, axis=0))


# %% wrong: the largest
# hint: Under 1%
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.max(chance, axis=0))


# %% wrong: the copies smallest first
# hint: copies' variances run
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0)[::-1])


# %% wrong: one too many
# hint: one too high
def parallel_analysis(X, shuffles, rng):
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return 1 + leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: its own generator
# hint: not from another
def parallel_analysis(X, shuffles, rng):
    rng = np.random.default_rng(0)
    chance = [variances(rng.permuted(X, axis=0)) for _ in range(shuffles)]
    return leading(variances(X) > np.percentile(chance, 95, axis=0))


# %% wrong: shuffles the caller's table
# hint: changed its argument
def parallel_analysis(X, shuffles, rng):
    own = variances(X)
    chance = [variances(rng.permuted(X, axis=0, out=X)) for _ in range(shuffles)]
    return leading(own > np.percentile(chance, 95, axis=0))
