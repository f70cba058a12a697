import numpy as np
import scipy.linalg


# %% right: all channels at once, with halves up
def compress_color(image, k):
    U, s, Vt = np.linalg.svd(image.transpose(2, 0, 1) / 255, full_matrices=False)
    rebuilt = 255 * (U[:, :, :k] * s[:, None, :k]) @ Vt[:, :k]
    return np.floor(rebuilt + 0.5).clip(0, 255).astype("uint8").transpose(1, 2, 0)


# %% right: projects on eigenvectors
def compress_color(image, k):
    result = image.copy()
    for c in range(3):
        A = image[..., c].astype(float)
        U = np.linalg.eigh(A @ A.T)[1][:, -k:]
        result[..., c] = np.round(U @ U.T @ A).clip(0, 255)
    return result


# %% right: SciPy, which works in single precision on bytes
def compress_color(image, k):
    factors = [scipy.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().clip(0, 255).astype(np.uint8)


# %% wrong: does not clip
# hint: Clip at both ends
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().astype(int).astype(np.uint8)


# %% wrong: clips above only
# hint: Clip at both ends
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return np.minimum(rebuilt, 255).round().astype(int).astype(np.uint8)


# %% wrong: does not round
# hint: only cuts off
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.clip(0, 255).astype(np.uint8)


# %% wrong: returns floats
# hint: The result must be converted to uint8
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().clip(0, 255)


# %% wrong: stretches instead of clipping
# hint: do not rescale
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return np.rint(255 * (rebuilt - rebuilt.min()) / np.ptp(rebuilt)).astype(np.uint8)


# %% wrong: channels first
# hint: channels last
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().clip(0, 255).astype(np.uint8).transpose(2, 0, 1)


# %% wrong: channels reversed
# hint: in their order
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., 2 - c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().clip(0, 255).astype(np.uint8)


# %% wrong: one layer too many
# hint: too many
def compress_color(image, k):
    k = min(k + 1, *image.shape[:2])
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    return rebuilt.round().clip(0, 255).astype(np.uint8)


# %% wrong: overwrites the picture
# hint: changed its argument
def compress_color(image, k):
    factors = [np.linalg.svd(image[..., c]) for c in range(3)]
    rebuilt = np.dstack([U[:, :k] * s[:k] @ Vt[:k] for U, s, Vt in factors])
    image[:] = rebuilt.round().clip(0, 255)
    return image


# %% wrong: one SVD for all channels
# hint: Each channel must be its own first k layers
def compress_color(image, k):
    U, s, Vt = np.linalg.svd(image.reshape(len(image), -1))
    rebuilt = (U[:, :k] * s[:k] @ Vt[:k]).reshape(image.shape)
    return rebuilt.round().clip(0, 255).astype(np.uint8)
