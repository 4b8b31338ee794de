"""People, clubs, the games that they play and the links that let them in."""

from accounts.attendance.models import Answer, CalendarEvent, CalendarFeed
from accounts.faces.models import Photo
from accounts.imports.models import Alias, Batch, Part
from accounts.ledger.funds.models import Fee, Fund
from accounts.ledger.importing.models import ImportedNight, ImportedSitting
from accounts.ledger.models import PastPlayer, Transfer
from accounts.ledger.paying.models import Handle
from accounts.messaging.models import Destination, Message
from accounts.messaging.phones.models import Device, PushKey
from accounts.models.audit import AuditEntry
from accounts.models.cards import CardReturn
from accounts.models.coming_back import ReturnRequest
from accounts.models.games import Announcement, Bar, Game, Origin, Participant
from accounts.models.links import Invitation, PhoneLink, SetupLink, SignInLink, StandingLink
from accounts.models.people import Club, Member, Role, User
from accounts.models.server import Ownership
from accounts.outbox.models import Errand
from accounts.privacy.models import PendingReview
from accounts.roster.models import Claim, EarlierName

__all__ = [
    "Alias",
    "Announcement",
    "Answer",
    "AuditEntry",
    "Bar",
    "Batch",
    "CalendarEvent",
    "CalendarFeed",
    "CardReturn",
    "Claim",
    "Club",
    "Destination",
    "Device",
    "EarlierName",
    "Errand",
    "Fee",
    "Fund",
    "Game",
    "Handle",
    "ImportedNight",
    "ImportedSitting",
    "Invitation",
    "Member",
    "Message",
    "Origin",
    "Ownership",
    "Part",
    "Participant",
    "PastPlayer",
    "PendingReview",
    "PhoneLink",
    "Photo",
    "PushKey",
    "ReturnRequest",
    "Role",
    "SetupLink",
    "SignInLink",
    "StandingLink",
    "Transfer",
    "User",
]
