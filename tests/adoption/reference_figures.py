"""Published figures, from the masters' own solutions on the full data. Needs torchvision."""

import json
import sys
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lowrank.data import fashion, mnist


def solutions(number):
    (path,) = Path(sys.argv[1], "source").glob(f"{number}-*/*.ipynb")
    variables = {}
    for cell in json.loads(path.read_bytes())["cells"]:
        marks = cell["metadata"].get("nbgrader", {})
        source = "".join(cell["source"])
        function = marks.get("solution") and "\ndef " in f"\n{source}"
        if cell["cell_type"] == "code" and (function or marks.get("grade_id") == "setup"):
            exec(source, variables)
    return SimpleNamespace(**variables)


def reproduces(what, found, *expected):
    """Equal to as many decimals as the expected figures are written with."""
    found = [
        f"{x:.{len(e.partition('.')[2])}f}" for x, e in zip(np.ravel(found), expected, strict=True)
    ]
    print(f"{what}: {', '.join(found)}")
    assert found == list(expected), expected


one, two, three, four, six, seven = map(solutions, ("01", "02", "03", "04", "06", "07"))

A = np.array([[2.0, -4], [3, 1]])
reproduces("singular values", one.svd_by_eig(A)[1], "4.51499", "3.10078")

digits = mnist.load(full=True)
assert "torchvision" in sys.modules
train, test = map(three.flatten_images, (digits.train_images, digits.test_images))
variances = two.pca(np.vstack([train, test]))[2]
reproduces("MNIST, components for 90%", three.components_needed(variances, 0.9), "87")

scaled, scaled_test = seven.scale_split(train, test)
lda = LinearDiscriminantAnalysis().fit(scaled, digits.train_labels)
reproduces("MNIST, LDA on all pixels", lda.score(scaled_test, digits.test_labels), "0.8730")
predictions, k = seven.pca_lda(train, digits.train_labels, test, 0.9)
reproduces("MNIST, LDA on 90%", [k, np.mean(predictions == digits.test_labels)], "236", "0.8717")

X = three.flatten_images(fashion.load(full=True).train_images)
C = two.covariance(X)
values = four.top_eigenvectors(C, len(C))[0]
reproduces("Fashion-MNIST, trace", np.trace(C) * (len(X) - 1), "4092975.6597")
reproduces("Fashion-MNIST, share of 50", four.variance_captured(values, 50), "0.8626917")
reproduces("Fashion-MNIST, components for 90%", three.components_needed(values, 0.9), "84")

wine, iris = load_wine(), load_iris()
reproduces("wine, standardised", six.project_2d(wine.data)[1], "0.36199", "0.19207")
reproduces("wine, unscaled", two.explained_ratio(two.pca(wine.data)[2])[0], "0.99809")
scores, shares = six.project_2d(iris.data)
reproduces("iris, standardised", shares, "0.72962", "0.22851")
reproduces("iris, LDA on two components", six.lda_accuracy(scores, iris.target), "0.9333")
pair, accuracy = six.best_pair(iris.data, iris.target)
reproduces("iris, LDA on the best pair", accuracy, "0.9667")
tied = [
    p
    for p in combinations(range(4), 2)
    if six.lda_accuracy(iris.data[:, p], iris.target) == accuracy
]
assert tuple(pair) in tied == [(0, 2), (1, 3)]
print("all reproduced")
