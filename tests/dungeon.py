"""A map of three rooms, with a colour in the vault that is nowhere else."""

import json
import random
from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

SQUARES = 20, 15
# In the board's units, once the map is twenty squares wide.
HALL, PASSAGE, VAULT = (100, 100, 900, 800), (900, 400, 1200, 500), (1200, 200, 1800, 900)
MAGENTA = 255, 0, 255


def picture(pixels=100, height=SQUARES[1]):
    """With this many pixels to a square, and grain enough to be stored as a photograph is."""
    size = SQUARES[0] * pixels, round(height * pixels)
    image = Image.new("RGB", size, "#2f3a2c")
    pen = ImageDraw.Draw(image)
    for room in (HALL, PASSAGE, VAULT):
        pen.rectangle([n * pixels / 100 for n in room], "#cdbb94")
    for n in range(0, max(size), pixels):
        pen.line([(n, 0), (n, size[1])], "#5b5138", max(1, pixels // 50))
        pen.line([(0, n), (size[0], n)], "#5b5138", max(1, pixels // 50))
    left, top, right, bottom = (n * pixels / 100 for n in VAULT)
    pen.rectangle([left, top, right - 1, bottom - 1], MAGENTA)
    small = size[0] // 4, size[1] // 4
    grain = Image.frombytes("L", small, random.Random(1).randbytes(small[0] * small[1]))
    grain = grain.point(lambda n: n // 8).resize(size, Image.Resampling.BILINEAR)
    return ImageChops.subtract(image, grain.convert("RGB"))


def file(pixels=100, kind="JPEG", height=SQUARES[1]):
    picture(pixels, height).save(saved := BytesIO(), kind, quality=92, subsampling=0)
    return saved.getvalue()


def universal_vtt(pixels=100):
    size = dict(zip("xy", SQUARES, strict=True))
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": pixels}
    image = b64encode(file(pixels)).decode()
    content = {"format": 0.3, "resolution": resolution, "line_of_sight": [], "image": image}
    return json.dumps(content, indent=1).encode()


def has_magenta(data):
    """Even a faint smear of it: nothing else here is both redder and bluer than it is green."""
    with Image.open(BytesIO(data)) as image:
        red, green, blue = image.convert("RGB").split()
    return ImageChops.subtract(ImageChops.darker(red, blue), green).getextrema()[1] > 12


def corners(box):
    left, top, right, bottom = box
    return {"corners": [[left, top], [right, top], [right, bottom], [left, bottom]]}
