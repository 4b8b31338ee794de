"""Pictures to upload, and members who have one."""

import io

from PIL import Image

from accounts.faces.prints import Prints
from accounts.faces.services import set_photo

RED, GREEN, BLUE, YELLOW = QUARTERS = (200, 30, 30), (30, 160, 60), (30, 60, 200), (230, 210, 40)


def quartered(size=(60, 60)):
    """Red and green above, blue and yellow below."""
    image = Image.new("RGB", (2, 2))
    image.putdata(QUARTERS)
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def give_photo(member):
    set_photo(member=member, prints=Prints(*(saved(quartered((side, side)), "WEBP") for side in (8, 16))))
    member.refresh_from_db()
    return member
