"""A photo lives in the database, so that every backup carries it."""

from django.db import models

from accounts.models.people import Member


class Photo(models.Model):
    """Only what we encoded ourselves. The upload is never kept."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="photo")
    # The secret in its address, which is new with each upload.
    token = models.CharField(max_length=32, unique=True)
    small = models.BinaryField()
    large = models.BinaryField()

    def __str__(self) -> str:
        return f"Photo of member {self.member_id}"
