from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image

import pagegrain as pg
from pagegrain.browser.image_files import image_snapshot, is_image

WINDOW = (400, 300)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("RGB", (200, 40, 40), "JPEG", (200, 40, 40)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 128), "PNG", (127, 127, 127)),
        ("I;16", 0x4040, "PNG", (64, 64, 64)),
        ("1", 0, "PNG", (0, 0, 0)),
    ],
)
def test_a_picture_has_the_colours_that_a_browser_would_show(mode, colour, kind, seen):
    data = saved(Image.new(mode, (80, 40), colour), kind)

    (box,) = image_snapshot(data, "shot", WINDOW).boxes

    assert is_image(data[:64])
    assert (box.rect, box.colours[4]) == ((0, 0, 400, 200), pytest.approx(seen, abs=2))


def test_a_photograph_is_turned_as_its_camera_says():
    turned = Image.Exif()
    turned[0x0112] = 6

    assert image_snapshot(saved(Image.new("RGB", (80, 40)), "JPEG", exif=turned), "", WINDOW).height == 800


def test_a_very_tall_picture_keeps_its_height_and_is_drawn_for_five_screens():
    snapshot = image_snapshot(saved(Image.new("L", (2, 5000))), "strip", WINDOW)

    assert (snapshot.height, Image.open(BytesIO(snapshot.screenshot)).size) == (1_000_000, (400, 1500))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_damaged_picture_is_an_error_that_names_it(kind):
    random = Random(1)
    data = saved(Image.frombytes("RGB", (16, 8), random.randbytes(384)), kind)

    with pytest.raises(pg.InputError, match="shot is damaged or cut short"):
        image_snapshot(data[:-100], "shot", WINDOW)
    for _ in range(60):
        damaged = bytearray(data)
        damaged[random.randrange(len(data))] = random.randrange(256)
        with suppress(pg.InputError):
            assert image_snapshot(bytes(damaged), "shot", WINDOW).width == 400
