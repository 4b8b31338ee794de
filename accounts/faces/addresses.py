"""Where a face is fetched from. `Member.face` is empty, a drawing's name, or `PHOTO` and then a photo's token."""

from functools import lru_cache

from django.templatetags.static import static
from django.urls import reverse

PHOTO = "photo:"
ROBOT = "robot"


@lru_cache(maxsize=4096)  # Every action asks for each seat's.
def address_of(face: str, is_bot: bool = False) -> str | None:
    """None for somebody who has not chosen, and so keeps their initial."""
    if is_bot:
        return address_of(ROBOT)
    if face.startswith(PHOTO):
        return reverse("faces:photo", args=[face.removeprefix(PHOTO)])
    return static(f"img/faces/{face}.svg") if face else None
