"""The reason that goes on the record with a correction."""

from accounts.errors import Refused
from accounts.words.phrases import plural_phrase


def clean_reason(typed: str, limit: int) -> str:
    reason = " ".join(typed.split())
    if not 0 < len(reason) <= limit:
        raise Refused(
            plural_phrase(
                "reason_needed",
                "Give a reason, in up to {count} character.",
                "Give a reason, in up to {count} characters.",
                count=limit,
            ),
            "reason",
        )
    return reason
