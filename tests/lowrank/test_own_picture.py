import numpy as np
import pytest
from PIL import Image

from lowrank.checks.outcome import CheckFailed
from lowrank.data import own_picture


@pytest.mark.parametrize(
    ("mode", "colour", "name", "seen"),
    [
        ("RGB", (10, 20, 30), "a.png", (10, 20, 30)),
        ("RGBA", (10, 20, 30, 0), "a.png", (255, 255, 255)),
        ("LA", (90, 255), "a.png", (90, 90, 90)),
        ("L", 90, "a.jpg", (90, 90, 90)),
        ("I;16", 90 * 257, "a.png", (90, 90, 90)),
        ("1", 1, "a.png", (255, 255, 255)),
        ("P", (10, 20, 30), "a.gif", (10, 20, 30)),
        ("CMYK", (0, 255, 255, 0), "a.tif", (255, 0, 0)),
    ],
)
def test_every_mode_becomes_rgb(tmp_path, mode, colour, name, seen):
    Image.new(mode, (5, 2), colour).save(tmp_path / name)
    pixels = own_picture.load(tmp_path / name)
    assert (pixels.shape, pixels.dtype) == ((2, 5, 3), np.uint8)
    assert (pixels == seen).all()


def test_a_large_sideways_photograph_comes_upright_and_small(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was held a quarter turn round
    Image.new("RGB", (4000, 3000)).save(tmp_path / "a.jpg", exif=exif)
    assert own_picture.load(tmp_path / "a.jpg").shape == (640, 480, 3)


def test_a_bad_file_gets_its_cause(tmp_path, monkeypatch):
    file = tmp_path / "a.png"
    with pytest.raises(CheckFailed, match="no file"):
        own_picture.load(file)
    file.write_text("not a picture")
    with pytest.raises(CheckFailed, match="JPEG or PNG"):
        own_picture.load(file)
    Image.new("L", (20, 20)).save(file)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(CheckFailed, match="too many pixels"):
        own_picture.load(file)
