import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.error import URLError

import numpy as np
import pytest

from lowrank.data import fashion, images, mnist


@pytest.fixture
def datasets(monkeypatch, tmp_path):
    """A stand-in for `torchvision.datasets`, and an empty cache."""
    fake = Mock()
    monkeypatch.setitem(sys.modules, "torchvision", SimpleNamespace(datasets=fake))
    monkeypatch.setenv("LOWRANK_DATA", str(tmp_path))
    return fake


@pytest.mark.parametrize("module", [mnist, fashion])
def test_samples_are_stratified_bytes(module):
    data = module.load()
    assert (data.train_images.shape, data.test_images.shape) == ((6000, 28, 28), (1000, 28, 28))
    assert data.train_images.dtype == data.test_images.dtype == np.uint8
    assert np.bincount(data.train_labels).tolist() == [600] * len(module.CLASSES)
    assert np.bincount(data.test_labels).tolist() == [100] * len(module.CLASSES)


@pytest.mark.parametrize("module", [mnist, fashion])
def test_labels_belong_to_their_images(module):
    train, labels, test, test_labels = module.load()
    means = np.array([train[labels == label].mean(axis=0) for label in range(10)])
    nearest = ((test[:200, None] - means) ** 2).sum(axis=(2, 3)).argmin(axis=1)
    assert (nearest == test_labels[:200]).mean() > 0.6


@pytest.mark.parametrize(("module", "name"), [(mnist, "MNIST"), (fashion, "FashionMNIST")])
def test_full_sets_load_through_torchvision_from_the_cache(datasets, tmp_path, module, name):
    def split(root, train, download):
        assert (root, download) == (str(tmp_path), True)
        return Mock(**{"data.numpy.return_value": train, "targets.numpy.return_value": [train]})

    getattr(datasets, name).side_effect = split
    assert module.load(full=True) == (True, [True], False, [False])


@pytest.mark.parametrize("error", [URLError("no route"), RuntimeError("Error\ndownloading")])
def test_a_failed_download_is_one_paragraph(datasets, tmp_path, error):
    datasets.MNIST.side_effect = error
    with pytest.raises(images.DataUnavailable, match="network") as raised:
        mnist.load(full=True)
    [message] = raised.value._render_traceback_()
    assert str(tmp_path / "MNIST" / "raw") in message
    assert "\n" not in message


def test_missing_torchvision_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torchvision", None)
    with pytest.raises(images.DataUnavailable, match="pip install torchvision"):
        fashion.load(full=True)


def test_a_missing_sample_says_to_unzip_again(tmp_path):
    with pytest.raises(images.DataUnavailable, match="Unzip"):
        images.bundled(str(tmp_path / "mnist.py"))


def test_the_digits_for_checks_are_read_once_and_cannot_be_changed(monkeypatch):
    mnist.one_of_each.cache_clear()
    bundled = Mock(wraps=images.bundled)
    monkeypatch.setattr(images, "bundled", bundled)
    digits, _ = mnist.one_of_each(), mnist.one_of_each()
    assert bundled.call_count == 1
    assert digits.shape == (10, 28, 28)
    assert not digits.flags.writeable


def test_one_data_set_imports_nothing_heavy_and_no_other_set():
    code = "import sys, lowrank.data.mnist; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lowrank.data.mnist" in loaded
    assert not {"lowrank.data.fashion", "torchvision", "matplotlib"} & set(loaded)
