"""Train the small network that lowrank.data.network bundles, on the bundled MNIST digits."""

from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from lowrank.data import mnist, network


def main() -> None:
    digits = mnist.load()
    model = MLPClassifier(hidden_layer_sizes=(128,), random_state=0)
    model.fit(digits.train_images.reshape(-1, 784) / 255, digits.train_labels)
    (W, W_out), (b, b_out) = model.coefs_, model.intercepts_
    weights = network.Network(W, b, W_out, b_out)._asdict()
    path = Path(network.__file__).with_suffix(".npz")
    np.savez_compressed(path, **{name: part.astype(np.float16) for name, part in weights.items()})
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
