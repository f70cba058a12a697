import numpy as np
import scipy.linalg


# %% right: a uniform start, and the last stretch as the value
def power_iteration(M, count, generator):
    x = generator.random(M.shape[0])
    for _ in range(count):
        y = M.dot(x)
        stretch = scipy.linalg.norm(y)
        x = y / stretch
    return [float(stretch), x.tolist()]


# %% right: random signs, scaled by the largest entry
def power_iteration(S, steps, rng):
    v = rng.choice([-1.0, 1.0], len(S))
    for _ in range(steps):
        v = v @ S
        v = v / v[np.abs(v).argmax()]
    return (v @ S @ v) / (v @ v), v / np.sqrt(v @ v)


# %% right: plain Python, stopping once nothing moves
def power_iteration(S, steps, rng):
    v = [rng.uniform(-1, 1) for _ in S]
    for _ in range(steps):
        w = [sum(a * b for a, b in zip(row, v, strict=True)) for row in S.tolist()]
        length = sum(x * x for x in w) ** 0.5
        before, v = v, [x / length for x in w]
        if max(abs(a - b) for a, b in zip(before, v, strict=True)) < 1e-10:
            break
    return length, v


# %% wrong: rescales only at the end
# hint: overflows
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
    v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: starts from ones
# hint: fixed start
def power_iteration(S, steps, rng):
    v = np.ones(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: starts from the first column
# hint: fixed start
def power_iteration(S, steps, rng):
    v = S[:, 0]
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: seeds its own generator
# hint: fixed start
def power_iteration(S, steps, rng):
    v = np.random.default_rng(0).standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: uses the global generator
# hint: not from `np.random`
def power_iteration(S, steps, rng):
    v = np.random.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: scales by the largest entry
# hint: Euclidean length
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.abs(v).max()
    return v @ S @ v, v


# %% wrong: measures the rescaled vector
# hint: length after rescaling
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return np.linalg.norm(v), v


# %% wrong: squares the value
# hint: square of the eigenvalue
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return np.sum((S @ v) ** 2), v


# %% wrong: takes a root
# hint: no square root
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return np.sqrt(v @ S @ v), v


# %% wrong: swaps the results
# hint: but not in the order that the exercise asks
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v, v @ S @ v


# %% wrong: returns a column
# hint: one-dimensional
def power_iteration(S, steps, rng):
    v = rng.standard_normal((len(S), 1))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v.T @ S @ v, v


# %% wrong: always multiplies the start
# hint: latest vector
def power_iteration(S, steps, rng):
    start = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ start
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: caps the steps
# hint: A narrow gap needs all the steps
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(min(steps, 100)):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: adds a constant for safety
# hint: is there a guard term such as `+ 1e-5`
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v) + 1e-8
    return v @ S @ v, v


# %% wrong: rescales S in place
# hint: changed its argument
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    size = np.abs(S).max()
    S /= size
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return size * (v @ S @ v), v


# %% wrong: asks a library for the value
# hint: rules that call out
def power_iteration(S, steps, rng):
    v = rng.standard_normal(len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return scipy.linalg.eigvalsh(S)[-1], v


# %% wrong: reads the value from the first entry
# hint: may be zero
def power_iteration(S, steps, rng):
    v = rng.normal(size=len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return (S @ v)[0] / v[0], v


# %% wrong: one step too few
# hint: one step too few
def power_iteration(S, steps, rng):
    v = rng.normal(size=len(S))
    for _ in range(1, steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: one step too many
# hint: one step too many
def power_iteration(S, steps, rng):
    v = S @ rng.normal(size=len(S))
    for _ in range(steps):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v


# %% wrong: ignores `steps`
# hint: more steps than `steps`
def power_iteration(S, steps, rng):
    v = rng.normal(size=len(S))
    for _ in range(1000):
        v = S @ v
        v /= np.linalg.norm(v)
    return v @ S @ v, v
