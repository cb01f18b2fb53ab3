"""Reading a file that anyone may have sent, or saying what is wrong with it."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif.as_plugin import register_heif_opener

from rules.errors import Refusal
from sheets.pictures.colour import flatten, to_srgb, white_level

MAX_BYTES = 25 * 1024 * 1024
MAX_PIXELS = 100_000_000
# Pillow knows many more, and hands some to other programs. "JPEG" also opens a phone's MPO.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF")

EMPTY = "That file is empty."
TOO_MANY_PIXELS = (
    f"That picture has too many pixels: the limit is {MAX_PIXELS // 10**6} megapixels."
)
DAMAGED = "That picture is damaged or cut short. Try saving or sending it again."
NOT_A_PICTURE = (
    "That file is not a picture we can read. Use JPEG, PNG, WebP, GIF, AVIF, HEIC, BMP or TIFF."
)

Image.init()
register_heif_opener()


class TooManyPixels(Refusal):
    pass


def decode(data: bytes, longest: int, most_bytes: int = MAX_BYTES) -> Image.Image:
    """The first frame, upright, opaque and in sRGB. A big one shrinks, but not below `longest`."""
    if not data:
        raise Refusal(EMPTY)
    if len(data) > most_bytes:
        raise Refusal(f"That file is too big: the limit is {most_bytes >> 20} MB.")
    with refusing(data), Image.open(BytesIO(data), formats=FORMATS) as source:
        if source.width * source.height > MAX_PIXELS:
            raise TooManyPixels(TOO_MANY_PIXELS)
        load(source, longest)
        picture = to_srgb(shrink(source, longest), source.info.get("icc_profile"))
        return upright(picture, source)


@contextmanager
def refusing(data: bytes) -> Iterator[None]:
    """Turn whatever a decoder raises into words for the player."""
    try:
        # Pillow warns of odd metadata, which we drop, and of sizes that we allow.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except (Image.DecompressionBombError, MemoryError) as error:
        raise TooManyPixels(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise Refusal(DAMAGED if starts_like_a_picture(data) else NOT_A_PICTURE) from error
    except Exception as error:  # Decoders raise anything from EOFError to SyntaxError.
        raise Refusal(DAMAGED) from error


def starts_like_a_picture(data: bytes) -> bool:
    checks = (Image.OPEN[name][1] for name in FORMATS)
    return any(accepts and accepts(data[:16]) for accepts in checks)


def load(source: Image.Image, longest: int) -> None:
    """JPEG and HEIC can skip detail as they decode, which saves most of the time and memory."""
    scale = longest / max(source.size)
    source.draft(None, (math.ceil(source.width * scale), math.ceil(source.height * scale)))
    source.load()


def shrink(source: Image.Image, longest: int) -> Image.Image:
    """Flatten and reduce a band at a time: one whole copy of 100 megapixels is 400 MB."""
    factor = max(1, max(source.size) // longest)
    white = white_level(source)
    size = (math.ceil(source.width / factor), math.ceil(source.height / factor))
    result = Image.new(flatten(source.crop((0, 0, 1, 1)), white).mode, size)
    band_height = 64 * factor
    for top in range(0, source.height, band_height):
        band = source.crop((0, top, source.width, min(top + band_height, source.height)))
        result.paste(flatten(band, white).reduce(factor), (0, top // factor))
    return result


def upright(picture: Image.Image, source: Image.Image) -> Image.Image:
    """Only the one tag is carried over, so no other metadata can reach the result."""
    tag = ExifTags.Base.Orientation
    try:
        orientation = source.getexif().get(tag, 1)
    except Exception:  # Unreadable metadata is no reason to refuse good pixels.
        orientation = 1
    picture.info.clear()
    picture.getexif()[tag] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    return picture
