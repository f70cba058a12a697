import numpy as np


# %% right: adds the channels as floats
def to_gray(image):
    red, green, blue = (image[..., c].astype(np.float32) for c in range(3))
    return (red + green + blue) / 3


# %% right: a dot product
def to_gray(image):
    return image[..., :3] @ np.full(3, 1 / 3)


# %% right: loops
def to_gray(image):
    return [[sum(int(v) for v in pixel[:3]) / 3 for pixel in row] for row in image]


# %% wrong: averages alpha too
# hint: fourth channel
def to_gray(image):
    return image.mean(axis=2)


# %% wrong: drops the last channel
# hint: all three colours
def to_gray(image):
    return image[..., :-1].mean(axis=2)


# %% wrong: adds bytes
# hint: wrapped round
def to_gray(image):
    return (image[..., 0] + image[..., 1] + image[..., 2]) / 3


# %% wrong: a photo editor's weights
# hint: equal weight
def to_gray(image):
    return image[..., :3] @ [0.299, 0.587, 0.114]


# %% wrong: rescales
# hint: from 0 to 255
def to_gray(image):
    return image[..., :3].mean(axis=2) / 255


# %% wrong: back to bytes
# hint: unrounded
def to_gray(image):
    return image[..., :3].mean(axis=2).astype(np.uint8)


# %% wrong: the sum
# hint: not their mean
def to_gray(image):
    return image[..., :3].sum(axis=2)


# %% wrong: the wrong axis
# hint: last axis
def to_gray(image):
    return image[..., :3].mean(axis=0)


# %% wrong: weights by alpha
# hint: fourth channel
def to_gray(image):
    opacity = image[..., 3] / 255 if image.shape[2] == 4 else 1
    return image[..., :3].mean(axis=2) * opacity
