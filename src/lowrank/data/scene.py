"""A grey photograph, and a short simulated film that has it as its background.

The photograph is scikit-learn's `china.jpg`, by danielbuechele on Flickr, under the Creative
Commons Attribution 2.0 licence. It is made smaller and grey here.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from sklearn.datasets import load_sample_image


def photograph(reduction: int = 3) -> NDArray[np.float64]:
    """Grey levels from 0 to 1, with each side `reduction` times shorter than 427 x 640."""
    picture = Image.fromarray(load_sample_image("china.jpg")).convert("L").reduce(reduction)
    return np.asarray(picture) / 255


def film() -> NDArray[np.float64]:
    """30 frames `(30, 43, 64)`. The light changes, while a bird and a white balloon go by."""
    background = photograph(10)
    y, x = np.indices(background.shape)
    frames = []
    for time in np.linspace(0, 1, 30):
        frame = background * (0.8 + 0.18 * np.cos(5 * time) * (x / 32 - 1))
        across, down = np.abs(x - round(60 - 57 * time)), y - round(14 - 10 * time)
        frame[(across <= 3) & (np.abs(down + across - 1.5) < 1)] = 0.05
        across, down = x - round(3 + 58 * time), y - round(34 + 2 * np.sin(9 * time))
        frame[(np.hypot(across, down) < 2.5) | (across == 0) & (np.abs(down - 4) <= 2)] = 1
        frames.append(frame)
    return np.array(frames)
