"""What becomes of a photo, as phones and programs save them."""

import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageColor, ImageOps

from accounts.faces import limits
from accounts.faces.developing import BACKDROP, develop
from accounts.faces.prints import Cause, Prints, Spoilt
from tests.faces.pictures import BLUE, GREEN, QUARTERS, RED, YELLOW, quartered, saved


def opened(picture):
    return Image.open(io.BytesIO(picture))


def corners(image):
    return [image.getpixel((image.width * x // 8, image.height * y // 8)) for y in (1, 7) for x in (1, 7)]


def near(colours):
    return [pytest.approx(colour, abs=12) for colour in colours]


def tagged(**tags):
    exif = Image.Exif()
    exif.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return exif


def png_that_claims(width, height):
    png = saved(quartered(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def jpeg_that_claims(width, height, progressive=False):
    jpeg = saved(quartered(), "JPEG", progressive=progressive)
    at = jpeg.index(b"\xff\xc2" if progressive else b"\xff\xc0") + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


SAME = {
    "a phone's JPEG": lambda: saved(quartered((4000, 3000)), "JPEG"),
    "a JPEG with a map of depth": lambda: saved(quartered(), "MPO", save_all=True, append_images=[quartered()]),
    "a progressive JPEG": lambda: saved(quartered(), "JPEG", progressive=True),
    "CMYK": lambda: saved(quartered().convert("CMYK"), "JPEG"),
    "a broken profile": lambda: saved(quartered(), "JPEG", icc_profile=b"nonsense"),
    "broken EXIF": lambda: saved(quartered(), "PNG", exif=b"Exif\0\0nonsense"),
    "a large PNG": lambda: saved(quartered().quantize().resize((1600, 2000)), "PNG"),
    "a palette": lambda: saved(quartered().quantize(), "PNG"),
    "WebP": lambda: saved(quartered(), "WEBP"),
    "a moving GIF": lambda: saved(quartered(), "GIF", save_all=True, append_images=[Image.new("RGB", (60, 60))]),
    "a panorama": lambda: saved(quartered((6000, 20)), "PNG"),
}


@pytest.mark.parametrize("kind", SAME)
def test_each_kind_of_file_gives_the_same_two_squares(kind):
    prints = develop(SAME[kind]())
    small, large = opened(prints.small), opened(prints.large)
    assert (small.format, small.size, large.format, large.size) == ("WEBP", (128, 128), "WEBP", (384, 384))
    assert corners(small) == near(QUARTERS)
    assert corners(large) == near(QUARTERS)


@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_photo_is_turned_as_a_viewer_would_show_it(orientation):
    upload = saved(quartered(), "JPEG", exif=tagged(Orientation=orientation))
    assert corners(opened(develop(upload).small)) == near(corners(ImageOps.exif_transpose(opened(upload))))


def test_a_portrait_is_cropped_nearer_its_top_and_not_squeezed():
    square = opened(develop(saved(quartered((100, 200)), "PNG")).small)
    assert [square.getpixel((20, y)) for y in (75, 92)] == near([RED, BLUE])


@pytest.mark.parametrize("format", ["PNG", "WEBP", "GIF"])
def test_what_is_transparent_does_not_show_the_colour_under_it(format):
    image = quartered().convert("RGBA")
    image.paste((*RED, 0), (0, 0, 30, 30))
    expected = [ImageColor.getrgb(BACKDROP), GREEN, BLUE, YELLOW]
    assert corners(opened(develop(saved(image, format)).small)) == near(expected)


def test_sixteen_bits_of_grey_do_not_turn_white():
    upload = saved(Image.new("I;16", (9, 9), 100 * 257), "PNG")
    assert corners(opened(develop(upload).small)) == near([(100, 100, 100)] * 4)


def test_colours_are_read_by_their_profile():
    plain = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = plain.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    upload = saved(quartered(), "JPEG", icc_profile=swapped)
    assert corners(opened(develop(upload).small)) == near(colour[::-1] for colour in QUARTERS)


def test_nothing_but_pixels_is_kept():
    exif = tagged(Artist="Ann Example")
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    prints = develop(saved(quartered(), "JPEG", exif=exif, xmp=b"<home/>", comment="home", icc_profile=profile))
    for picture in prints.small, prints.large:
        assert (picture[12:16], struct.unpack("<I", picture[16:20])[0]) == (b"VP8 ", len(picture) - 20)


def test_even_noise_fits_its_bytes():
    dots = Image.frombytes("RGB", (128, 128), random.Random(1).randbytes(128 * 128 * 3))
    prints = develop(saved(dots, "PNG"))
    assert len(prints.small) <= limits.SMALL[1]
    assert len(prints.large) <= limits.LARGE[1]


SPOILT = {
    "HEIC": (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), Spoilt(Cause.HEIC)),
    "SVG": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', Spoilt(Cause.FORMAT)),
    "TIFF": (lambda: saved(quartered(), "TIFF"), Spoilt(Cause.FORMAT)),
    "half a JPEG": (lambda: saved(quartered((900, 900)), "JPEG")[:3000], Spoilt(Cause.DAMAGED)),
    "a large PNG": (lambda: png_that_claims(5001, 5000), Spoilt(Cause.PIXELS, 25)),
    "a thread of a PNG": (lambda: png_that_claims(1, 25_000_000), Spoilt(Cause.PIXELS, 25)),
    "a vast PNG": (lambda: png_that_claims(90_000, 90_000), Spoilt(Cause.PIXELS, 25)),
    "a vast JPEG": (lambda: jpeg_that_claims(60_000, 60_000), Spoilt(Cause.PIXELS, 110)),
    "a large progressive JPEG": (lambda: jpeg_that_claims(9000, 6000, progressive=True), Spoilt(Cause.PIXELS, 51)),
}


@pytest.mark.parametrize("kind", SPOILT)
def test_what_cannot_be_used_has_its_cause(kind):
    make, spoilt = SPOILT[kind]
    assert develop(make()) == spoilt


def test_a_fifty_megapixel_jpeg_is_taken():
    assert isinstance(develop(saved(Image.new("L", (8192, 6144)), "JPEG")), Prints)
