import numpy as np


# %% right: row by row, with a debugging print
def streaming_covariance(stream):
    count, mean, M = 0, 0.0, 0.0
    for batch in stream:
        for row in batch:
            print("row", count, row.tolist())
            count += 1
            step = row - mean
            mean = mean + step / count
            M = M + np.outer(step, row - mean)
    return [mean.tolist(), (M / (count - 1)).tolist()]


# %% right: sums about the first mean, with the first batch still in a variable
def streaming_covariance(batches):
    first = next(batches)
    shift = first.mean(axis=0)
    n, total, squares = len(first), (first - shift).sum(axis=0), (first - shift).T @ (first - shift)
    for batch in batches:
        moved = batch - shift
        n, total, squares = n + len(moved), total + moved.sum(axis=0), squares + moved.T @ moved
    return shift + total / n, (squares - np.outer(total, total) / n) / (n - 1)


# %% right: a small summary of each batch, combined at the end
def streaming_covariance(batches):
    parts = [(len(X), X.mean(axis=0), len(X) * np.cov(X.T, bias=True)) for X in batches]
    n = sum(count for count, _, _ in parts)
    mean = sum(count * own for count, own, _ in parts) / n
    M = sum(inner + count * np.outer(own - mean, own - mean) for count, own, inner in parts)
    return mean, M / (n - 1)


# %% right: leaves garbage that refers to each batch
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        record = {"batch": X}
        record["self"] = record
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: raw sums of squares
# hint: cancel
def streaming_covariance(batches):
    n, total, squares = 0, 0, 0
    for X in batches:
        n, total, squares = n + len(X), total + X.sum(axis=0), squares + X.T @ X
    return total / n, (squares - np.outer(total, total) / n) / (n - 1)


# %% wrong: stacks everything
# hint: keeps earlier batches
def streaming_covariance(batches):
    X = np.vstack(list(batches))
    return X.mean(axis=0), np.atleast_2d(np.cov(X.T))


# %% wrong: grows one array
# hint: keeps earlier batches
def streaming_covariance(batches):
    X = next(batches)
    for batch in batches:
        X = np.concatenate([X, batch])
    return X.mean(axis=0), np.atleast_2d(np.cov(X.T))


# %% wrong: keeps the rows as lists
# hint: keeps earlier batches
def streaming_covariance(batches):
    rows = [row for batch in batches for row in batch.tolist()]
    return np.mean(rows, axis=0), np.atleast_2d(np.cov(rows, rowvar=False))


# %% wrong: reads the stream twice
# hint: only once
def streaming_covariance(batches):
    n, total = 0, 0
    for X in batches:
        n, total = n + len(X), total + X.sum(axis=0)
    M = np.zeros((len(total), len(total)))
    for X in batches:
        M += (X - total / n).T @ (X - total / n)
    return total / n, M / (n - 1)


# %% wrong: divides by n
# hint: instead of n - 1
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / n


# %% wrong: returns the scatter
# hint: That is the scatter
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M


# %% wrong: omits the term between the sets
# hint: term between
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: an inner product for the outer
# hint: outer product
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + (d @ d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: weights the batches equally
# hint: number of rows
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for seen, X in enumerate(batches, 1):
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d / seen
        n += m
    return mean, M / (n - 1)


# %% wrong: takes np.cov of a single row
# hint: one row
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + np.cov(X.T) * (m - 1) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: skips batches of one row
# hint: one row
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        if len(X) < 2:
            continue
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: centres each batch in place
# hint: changed its argument
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        X -= own
        M = M + X.T @ X + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return mean, M / (n - 1)


# %% wrong: swaps the results
# hint: The shapes fit another order
def streaming_covariance(batches):
    n, mean, M = 0, 0, 0
    for X in batches:
        m, own = len(X), X.mean(axis=0)
        d = own - mean
        M = M + (X - own).T @ (X - own) + np.outer(d, d) * n * m / (n + m)
        mean = mean + d * m / (n + m)
        n += m
    return M / (n - 1), mean


# %% wrong: counts a batch before merging it
# hint: The empty start
def streaming_covariance(batches):
    n, mean, scatter = 0, 0, 0
    for batch in batches:
        n += len(batch)
        share, delta = len(batch) / (n + len(batch)), batch.mean(axis=0) - mean
        centred = batch - batch.mean(axis=0)
        scatter = scatter + centred.T @ centred + n * share * np.outer(delta, delta)
        mean = mean + share * delta
    return mean, scatter / (n - 1)
