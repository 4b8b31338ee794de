"""Turning an upload into two small square pictures. It runs in a process of its own, and needs no Django."""

import io
import os
import struct
import sys
from contextlib import suppress

import msgspec
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from accounts.faces import limits
from accounts.faces.prints import Cause, Prints, Spoilt

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
CENTRE = (0.5, 0.35)  # A portrait's head is above its middle.
BACKDROP = "#a9b8b1"  # Behind whatever is transparent. Both black and white show on it.
# By EXIF's orientation. `ImageOps.exif_transpose` also writes the other tags back, and fails on a camera's odd ones.
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def develop(upload: bytes) -> Prints | Spoilt:
    try:
        image = Image.open(io.BytesIO(upload), formats=FORMATS)
        if max(image.width, limits.LEAST_WIDTH) * image.height > (most := _most_megapixels(image)) * 1_000_000:
            return Spoilt(Cause.PIXELS, most)
        square = _in_plain_colour(_square(image), image.info.get("icc_profile"))
    except UnidentifiedImageError:
        return Spoilt(Cause.HEIC if upload[4:8] == b"ftyp" and upload[8:12] in HEIF_BRANDS else Cause.FORMAT)
    except Image.DecompressionBombError:  # Pillow's own limit, which is above ours.
        return Spoilt(Cause.PIXELS, limits.JPEG_MEGAPIXELS if upload[:2] == b"\xff\xd8" else limits.OTHER_MEGAPIXELS)
    except (OSError, SyntaxError, ValueError):
        return Spoilt(Cause.DAMAGED)
    return Prints(_encoded(square, *limits.SMALL), _encoded(square, *limits.LARGE))


def _most_megapixels(image: Image.Image) -> int:
    if image.format in ("JPEG", "MPO"):  # A phone's JPEG is an MPO if it holds a map of depth or brightness.
        if not image.info.get("progressive"):
            return limits.JPEG_MEGAPIXELS
        return limits.OTHER_MEGAPIXELS if image.mode == "CMYK" else limits.PROGRESSIVE_MEGAPIXELS
    return limits.WEBP_MEGAPIXELS if image.format == "WEBP" else limits.OTHER_MEGAPIXELS


def _square(image: Image.Image) -> Image.Image:
    side, _bytes = limits.LARGE
    image.draft(None, (side, side))
    image.load()
    turn = None
    with suppress(KeyError, SyntaxError, struct.error):  # It is upright, or its EXIF is too broken to say.
        turn = UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    if min(image.size) > 4 * side:  # Roughly at first, since each later step makes a copy.
        image = ImageOps.cover(image, (4 * side, 4 * side), Image.Resampling.NEAREST)
    if turn is not None:
        image = image.transpose(turn)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
        image = image.point(lambda value: value / 257).convert("L")
    if image.mode not in ("L", "RGB", "RGBA", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    return ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=CENTRE)


def _in_plain_colour(image: Image.Image, profile: bytes | None) -> Image.Image:
    """In sRGB, and on a new canvas, to which no metadata can have come along."""
    if profile:
        with suppress(ImageCms.PyCMSError):  # A profile that is broken, or for another mode, is as good as none.
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            plain = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), plain, outputMode=mode) or image
    canvas, image = Image.new("RGB", image.size, BACKDROP), image.convert("RGBA")
    canvas.paste(image, mask=image)
    return canvas


def _encoded(square: Image.Image, side: int, most_bytes: int) -> bytes:
    """The best WebP that fits. A picture too busy for any quality loses pixels too."""
    resized = square.resize((side, side), Image.Resampling.LANCZOS)
    for quality in range(85, 20, -10):
        resized.save(out := io.BytesIO(), "WEBP", quality=quality)
        if out.tell() <= most_bytes:
            return out.getvalue()
    return _encoded(square, side * 3 // 4, most_bytes)


def work() -> int:
    """The other end of `darkroom.develop`."""
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(msgspec.json.encode(develop(sys.stdin.buffer.read())))
    return 0
