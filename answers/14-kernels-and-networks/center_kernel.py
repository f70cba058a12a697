import numpy as np


# %% right: matrices of 1 / n
def center_kernel(K_new, K):
    ones, ones_new = np.full(K.shape, 1 / len(K)), np.full(K_new.shape, 1 / len(K))
    return K_new - ones_new @ K - K_new @ ones + ones_new @ K @ ones


# %% right: one side after the other
def center_kernel(K_new, K):
    return [list(row - row.mean()) for row in K_new - K.mean(axis=1)]


# %% wrong: the new points' own mean
# hint: their own mean
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1, keepdims=True) - K_new.mean(axis=0) + K_new.mean()


# %% wrong: no last term
# hint: is missing
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0)


# %% wrong: subtracts the last term
# hint: not subtracted
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0) - K.mean()


# %% wrong: the last term from K_new
# hint: not of K_new
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0) + K_new.mean()


# %% wrong: column means from K_new
# hint: must come from K,
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1, keepdims=True) - K_new.mean(axis=0) + K.mean()


# %% wrong: row means as a row
# hint: keep them as a column
def center_kernel(K_new, K):
    return K_new - K_new.mean(axis=1) - K.mean(axis=0) + K.mean()


# %% wrong: columns alone
# hint: Each row must lose
def center_kernel(K_new, K):
    return K_new - K.mean(axis=0)


# %% wrong: in place
# hint: changed its argument
def center_kernel(K_new, K):
    K_new -= K_new.mean(axis=1, keepdims=True)
    return K_new - K.mean(axis=0) + K.mean()


# %% wrong: the library
# hint: rules that call out
def center_kernel(K_new, K):
    from sklearn.preprocessing import KernelCenterer

    return KernelCenterer().fit(K).transform(K_new)
