import numpy as np


# %% right: a shuffled mask
def add_noise(X, fraction, rng):
    mask = np.arange(X.size) < round(fraction * X.size)
    rng.shuffle(mask)
    return np.where(mask.reshape(X.shape), rng.uniform(0, 1, X.shape), X)


# %% right: draws until it has enough
def add_noise(X, fraction, rng):
    noisy, done = X.tolist(), set()
    while len(done) < round(fraction * X.size):
        i, j = rng.integers(X.shape[0]), rng.integers(X.shape[1])
        if (i, j) not in done:
            done.add((i, j))
            noisy[i][j] = rng.uniform()
    return noisy


# %% right: the smallest random keys, and single-precision draws
def add_noise(X, fraction, rng):
    places = np.argsort(rng.random(X.size))[: int(np.rint(fraction * X.size))]
    noisy = X.flatten()
    noisy[places] = rng.random(len(places), dtype=np.float32)
    return noisy.reshape(X.shape)


# %% right: a generator seeded from the given one
def add_noise(X, fraction, rng):
    own = np.random.default_rng(rng.integers(2**62))
    places = own.permutation(X.size)[: round(fraction * X.size)]
    noisy = np.array(X)
    noisy[np.unravel_index(places, X.shape)] = 1 - own.random(len(places))
    return noisy


# %% wrong: writes through a view
# hint: changed its argument
def add_noise(X, fraction, rng):
    count, flat = round(fraction * X.size), X.reshape(-1)
    flat[rng.choice(X.size, count, replace=False)] = rng.random(count)
    return flat.reshape(X.shape)


# %% wrong: writes into a second copy
# hint: Nothing changed
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flatten()[places] = rng.random(count)
    return noisy


# %% wrong: with replacement
# hint: twice
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: a coin for each entry
# hint: coin toss
def add_noise(X, fraction, rng):
    return np.where(rng.random(X.shape) < fraction, rng.random(X.shape), X)


# %% wrong: rounds the count down
# hint: nearest whole
def add_noise(X, fraction, rng):
    count, noisy = int(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: rounds the count up
# hint: nearest whole
def add_noise(X, fraction, rng):
    count, noisy = int(np.ceil(fraction * X.size)), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: at least one entry
# hint: none or all
def add_noise(X, fraction, rng):
    count, noisy = max(1, round(fraction * X.size)), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: keeps the fraction
# hint: not to keep
def add_noise(X, fraction, rng):
    count, noisy = round((1 - fraction) * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: the same count in each image
# hint: whole table
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.shape[1]), X.copy()
    for row in noisy:
        row[rng.choice(len(row), count, replace=False)] = rng.random(count)
    return noisy


# %% wrong: dealt evenly to the images
# hint: dealt evenly
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.permuted(np.arange(X.size).reshape(X.shape), axis=1).T.ravel()[:count]
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: the first entries
# hint: The places must follow from `rng`
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = np.arange(count)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: one block at a random place
# hint: equally likely
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = (rng.integers(X.size) + np.arange(count)) % X.size
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: spares black pixels
# hint: equally likely
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = np.argsort(rng.random(X.size) + (X.ravel() == 0))[:count]
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: global places
# hint: from `rng`
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = np.random.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: global values
# hint: from `rng`
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = np.random.rand(count)
    return noisy


# %% wrong: a seed of its own
# hint: The places must follow from `rng`
def add_noise(X, fraction, rng):
    rng = np.random.default_rng(0)
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count)
    return noisy


# %% wrong: a global seed
# hint: The values must come from `rng` too
def add_noise(X, fraction, rng):
    np.random.seed(0)
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = np.random.rand(count)
    return noisy


# %% wrong: adds the noise
# hint: do not add the draws to them
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] += rng.random(count)
    return noisy


# %% wrong: one value for all
# hint: separate value
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random()
    return noisy


# %% wrong: salt and pepper
# hint: shade of grey
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.integers(0, 2, count)
    return noisy


# %% wrong: from 0 to 255
# hint: not to 255
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.uniform(0, 255, count)
    return noisy


# %% wrong: bell-shaped values
# hint: Each value must be a fresh uniform draw from
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.beta(1.7, 1.7, count)
    return noisy


# %% wrong: rounded values
# hint: Each entry must get a separate value
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = rng.choice(X.size, count, replace=False)
    noisy.flat[places] = rng.random(count).round(3)
    return noisy


# %% wrong: sorted values
# hint: A value must not depend on its place
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.copy()
    places = np.sort(rng.choice(X.size, count, replace=False))
    noisy.flat[places] = np.sort(rng.random(count))
    return noisy


# %% wrong: left flat
# hint: shape of X
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), X.flatten()
    noisy[rng.choice(X.size, count, replace=False)] = rng.random(count)
    return noisy


# %% wrong: writes through `ravel`, which may copy
# hint: column by column
def add_noise(X, fraction, rng):
    count, noisy = round(fraction * X.size), np.copy(X)
    noisy.ravel()[rng.choice(X.size, count, replace=False)] = rng.random(count)
    return noisy
