import numpy as np
import scipy.linalg


# %% right: SciPy, with solve
def matrix_power_by_eig(A, n):
    w, P = scipy.linalg.eig(A)
    return np.linalg.solve(P.T, (P * w.real**n).T).T.real


# %% right: a sum of projectors
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    rows = np.linalg.pinv(P)
    return sum(w[j] ** n * np.outer(P[:, j], rows[j]) for j in range(len(A))).real.tolist()


# %% right: eigh where it applies
def matrix_power_by_eig(A, n):
    if n == 0:
        return np.eye(len(A))
    if np.array_equal(A, A.T):
        w, P = np.linalg.eigh(A)
        return P * w**n @ P.T
    w, P = np.linalg.eig(A)
    return np.real(P * w**n @ np.linalg.inv(P))


# %% wrong: transposes instead of inverting
# hint: invert P
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P * w**n @ P.T).real


# %% wrong: eigh on any matrix
# hint: The result is symmetric and A is not
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eigh(A)
    return P * w**n @ np.linalg.inv(P)


# %% wrong: raises the diagonal matrix
# hint: do not raise the zeros
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P @ np.diag(w) ** n @ np.linalg.inv(P)).real


# %% wrong: entry by entry
# hint: entry by entry
def matrix_power_by_eig(A, n):
    return A**n


# %% wrong: drops the eigenvalues' signs
# hint: keeps its sign
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P * np.abs(w) ** n @ np.linalg.inv(P)).real


# %% wrong: drops the power's sign
# hint: is the inverse
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P * w ** abs(n) @ np.linalg.inv(P)).real


# %% wrong: rounds
# hint: return it at full precision
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P * w**n @ np.linalg.inv(P)).real.round(8)


# %% wrong: trusts eig to be orthogonal on a symmetric matrix
# hint: and then P need not be orthogonal
def matrix_power_by_eig(A, n):
    w, P = np.linalg.eig(A)
    return (P * w**n @ (P.T if np.array_equal(A, A.T) else np.linalg.inv(P))).real


# %% right: complex numbers with no imaginary part
def matrix_power_by_eig(A, n):
    w, P = scipy.linalg.eig(A)
    return P * w**n @ np.linalg.inv(P)


# %% wrong: the library's power
# hint: rules that call out
def matrix_power_by_eig(A, n):
    from numpy.linalg import matrix_power as power

    return power(A, n)


# %% wrong: repeated multiplication
# hint: no eigensolver
def matrix_power_by_eig(A, n):
    step, result = A if n >= 0 else np.linalg.inv(A), np.eye(len(A))
    for _ in range(abs(n)):
        result = result @ step
    return result


# %% right: eigh where allclose finds the matrix symmetric
def matrix_power_by_eig(A, n):
    values, P = np.linalg.eigh(A) if np.allclose(A, A.T) else np.linalg.eig(A)
    return (P * values**n @ np.linalg.inv(P)).real
