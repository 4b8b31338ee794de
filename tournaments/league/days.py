"""A season's days, as the reader writes them."""

from datetime import date, datetime, time

from django.utils import timezone

from accounts.dates import format_moment


def format_day(day: date) -> str:
    return format_moment(timezone.make_aware(datetime.combine(day, time(12))), "date")
