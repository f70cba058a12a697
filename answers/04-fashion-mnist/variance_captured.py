import heapq

import numpy as np


# %% right: a heap
def variance_captured(eigenvalues, m):
    return sum(heapq.nlargest(m, eigenvalues)) / sum(eigenvalues)


# %% right: one minus what is lost
def variance_captured(eigenvalues, m):
    return 1 - np.sort(eigenvalues)[: len(eigenvalues) - m].sum() / eigenvalues.sum()


# %% right: a running total
def variance_captured(eigenvalues, m):
    totals = np.cumsum(sorted(eigenvalues, reverse=True))
    return float(totals[m - 1] / totals[-1])


# %% wrong: assumes largest first
# hint: Sort first
def variance_captured(eigenvalues, m):
    return eigenvalues[:m].sum() / eigenvalues.sum()


# %% wrong: assumes smallest first
# hint: take the largest
def variance_captured(eigenvalues, m):
    return eigenvalues[-m:].sum() / eigenvalues.sum()


# %% wrong: the smallest
# hint: take the largest
def variance_captured(eigenvalues, m):
    return np.sort(eigenvalues)[:m].sum() / eigenvalues.sum()


# %% wrong: a percentage
# hint: not a percentage
def variance_captured(eigenvalues, m):
    return 100 * np.sort(eigenvalues)[-m:].sum() / eigenvalues.sum()


# %% wrong: not divided
# hint: Divide by the total
def variance_captured(eigenvalues, m):
    return np.sort(eigenvalues)[-m:].sum()


# %% wrong: one too many
# hint: too many
def variance_captured(eigenvalues, m):
    return np.sort(eigenvalues)[-m - 1 :].sum() / eigenvalues.sum()


# %% wrong: squared
# hint: do not square
def variance_captured(eigenvalues, m):
    return np.sort(eigenvalues**2)[-m:].sum() / np.sum(eigenvalues**2)


# %% wrong: one eigenvalue alone
# hint: one alone
def variance_captured(eigenvalues, m):
    return np.sort(eigenvalues)[-m] / eigenvalues.sum()


# %% wrong: a threshold, which takes in ties
# hint: Exactly m eigenvalues count
def variance_captured(eigenvalues, m):
    return eigenvalues[eigenvalues >= np.sort(eigenvalues)[-m]].sum() / eigenvalues.sum()


# %% wrong: sorts in place
# hint: changed its argument
def variance_captured(eigenvalues, m):
    eigenvalues.sort()
    return eigenvalues[-m:].sum() / eigenvalues.sum()


# %% wrong: rounded
# hint: Do not round
def variance_captured(eigenvalues, m):
    return round(np.sort(eigenvalues)[-m:].sum() / eigenvalues.sum(), 4)
