"""From any kind of pixel to opaque 8-bit sRGB. Pillow's `convert("RGB")` gets several wrong."""

from io import BytesIO
from typing import cast

from PIL import Image, ImageCms, ImageMath


def white_level(picture: Image.Image) -> float:
    """The value that means white. Wide greys don't say, so take the first usual one that fits."""
    if picture.mode.startswith("I;16"):
        return 65535
    if picture.mode not in ("I", "F"):
        return 255
    brightest = cast(float, picture.getextrema()[1])
    # Float pictures often overshoot their white a little.
    return next((level for level in (1, 255, 65535) if brightest < 2 * level), brightest)


def flatten(picture: Image.Image, white: float) -> Image.Image:
    """Opaque and 8 bits deep, in a mode that the picture's colour profile still describes."""
    if picture.mode.startswith(("I", "F")):
        return narrow_grey(picture, white)
    if picture.mode in ("CMYK", "LAB"):
        return picture
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    if not picture.has_transparency_data:
        return picture.convert(mode)
    layer = picture.convert("RGBA")
    paper = Image.new(mode, picture.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def narrow_grey(picture: Image.Image, white: float) -> Image.Image:
    """Scale down to 8 bits; `convert` alone would clip nearly every shade to white."""
    wide = picture.convert("F")
    grey = wide.point(lambda value: value * (255 / white) + 0.5).convert("L")
    if "transparency" in picture.info:
        clear = picture.info["transparency"]
        mask = ImageMath.lambda_eval(lambda images: (images["wide"] == clear) * 255, wide=wide)
        grey.paste(255, mask=mask.convert("L"))
    return grey


def to_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply the colour profile, since it is about to be dropped. A broken one is ignored."""
    if profile:
        try:
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB")
            return converted or picture
        except ImageCms.PyCMSError:
            pass
    return picture if picture.mode == "RGB" else picture.convert("RGB")  # which would copy it
