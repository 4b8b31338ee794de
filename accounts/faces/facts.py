"""What the club's log says of faces. By these entries a page that polls knows that it is out of date."""

from accounts.facts.statements import Fact
from accounts.words.phrases import wording


class FaceChanged(Fact, frozen=True, tag="face.changed"):
    logged = wording("Changed their face")


class PhotoUploaded(Fact, frozen=True, tag="face.photo_uploaded"):
    logged = wording("Uploaded a photo")


class PhotoRemoved(Fact, frozen=True, tag="face.photo_removed"):
    logged = wording("Removed a member's photo")
