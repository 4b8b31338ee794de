"""A season's days, as the reader writes them."""

from datetime import date, datetime, time, tzinfo

from django.utils import timezone

from accounts.dates import format_moment


def noon_of(day: date, zone: tzinfo | None = None) -> datetime:
    """The moment that stands for a day, since it is the same day nearly everywhere."""
    return timezone.make_aware(datetime.combine(day, time(12)), zone)


def format_day(day: date) -> str:
    return format_moment(noon_of(day), "date")
