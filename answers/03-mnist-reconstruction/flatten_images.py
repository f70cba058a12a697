import numpy as np


# %% right: single precision
def flatten_images(images):
    n, h, w = images.shape
    return images.astype(np.float32).reshape(n, h * w) * np.float32(1 / 255)


# %% right: lists of lists
def flatten_images(images):
    return [[int(pixel) / 255 for row in image for pixel in row] for image in images]


# %% right: rows joined end to end
def flatten_images(images):
    return np.stack([np.concatenate(image) for image in images]) / 255.0


# %% wrong: not rescaled
# hint: divide by 255
def flatten_images(images):
    return images.reshape(len(images), -1).astype(float)


# %% wrong: divides by 256
# hint: not 256
def flatten_images(images):
    return images.reshape(len(images), -1) / 256


# %% wrong: column by column
# hint: row by row
def flatten_images(images):
    return images.reshape(len(images), -1, order="F") / 255


# %% wrong: images in columns
# hint: in the rows
def flatten_images(images):
    return images.reshape(len(images), -1).T / 255


# %% wrong: one long vector
# hint: Keep the images apart
def flatten_images(images):
    return images.ravel() / 255


# %% wrong: never flattened
# hint: become one row
def flatten_images(images):
    return images / 255


# %% wrong: only for 28 x 28
# hint: The table must have one row of h *
def flatten_images(images):
    return images.reshape(-1, 784) / 255


# %% wrong: only for squares
# hint: The table must have one row of h *
def flatten_images(images):
    return images.reshape(-1, images.shape[1] ** 2) / 255


# %% wrong: floor division
# hint: must be floats
def flatten_images(images):
    return images.reshape(len(images), -1) // 255


# %% wrong: scaled by the brightest pixel of all
# hint: however dim
def flatten_images(images):
    return images.reshape(len(images), -1) / images.max()


# %% wrong: each image scaled by its brightest pixel
# hint: own brightest
def flatten_images(images):
    X = images.reshape(len(images), -1)
    return X / X.max(axis=1, keepdims=True)


# %% wrong: centred too
# hint: Do not centre
def flatten_images(images):
    X = images.reshape(len(images), -1) / 255
    return X - X.mean(axis=0)


# %% wrong: squeezes a single image
# hint: one of them is 1
def flatten_images(images):
    return np.squeeze(images.reshape(len(images), -1) / 255)


# %% wrong: rounded
# hint: return it at full precision
def flatten_images(images):
    return np.round(images.reshape(len(images), -1) / 255, 4)


# %% wrong: reshapes the caller's array
# hint: changed its argument
def flatten_images(images):
    images.resize(len(images), images[0].size, refcheck=False)
    return images / 255


# %% wrong: reads the pixels in the order of memory
# hint: column by column
def flatten_images(images):
    return images.ravel(order="K").reshape(len(images), -1) / 255
