"""The sample club and game of `burncard demo`."""

import argparse
from itertools import count, islice
from typing import Any

from django.conf import settings
from django.urls import reverse

from accounts.errors import Refused
from accounts.links import absolute
from accounts.messaging.chats import addresses
from accounts.messaging.chats import services as chats
from accounts.models import Club, Destination, Game, Member, Role
from accounts.services import clubs, members, sign_in
from config.commands import CommandError
from tables.cash import hosting, playing
from tables.cash.frames import Sit
from tables.engine import HOLDEM, VARIANTS
from tables.mixes.games import usual_limit
from tables.models import CashGame, Seat
from tables.screen.links import screen_of
from tables.services.floor import open_floor
from tournaments.models import Tournament
from tournaments.rules import structures
from tournaments.services import setup

BREAK_AFTER = 8
BOUNTY_IN_BIG_BLINDS = 2
BOT_NAMES = ("Basil", "Clover", "Fern", "Hazel", "Juniper", "Maple", "Olive", "Pepper", "Rowan", "Sage")


def make(options: argparse.Namespace) -> dict[str, Any]:
    """Returns what `--json` prints."""
    options = argparse.Namespace(
        **{"variant": HOLDEM.name, "limit": None, "house": [], "notify": None, **vars(options)}
    )
    if Club.objects.filter(is_demo=False).exists():
        raise CommandError("This database has a real club, so no demo was made. Leave out --data-dir and DATABASE_URL.")
    if options.notify is not None:
        _check_address(options.notify)
    club = clubs.create_club(name="Demo Club", is_demo=True)
    admin = members.add_member(club=club, name="Admin", role=Role.ADMIN)
    people = [members.add_member(club=club, name=f"Player {number + 1}") for number in range(options.players)]
    names = (name if lap == 1 else f"{name} {lap}" for lap in count(1) for name in BOT_NAMES)
    online = options.game != "real-cards"  # In a room, the bots' names stand for friends who have no account.
    bots = [
        members.add_member(club=club, name=name, with_user=False, is_bot=online) for name in islice(names, options.bots)
    ]
    game = (_cash_game if options.game == "cash" else _tournament)(options, admin, people + bots)
    if options.notify:
        chats.add(club=club, service=Destination.Service.OTHER, address=options.notify, by=admin)
    if not online:
        return {
            "url": settings.PUBLIC_URL,
            "admin": _way_in(admin, reverse("room:remote", args=[game.pk])),
            "players": [{**_way_in(person, game.get_absolute_url()), "table": None} for person in people],
            "clock": absolute(reverse("tv:clock", args=[game.tournament.clock_token])),
        }
    tables = dict(Seat.objects.filter(game=game).values_list("member_id", "table_id"))
    return {
        "url": settings.PUBLIC_URL,
        "admin": _way_in(admin, game.get_absolute_url()),
        "players": [
            {**_way_in(person, reverse("tables:my_seat", args=[game.pk])), "table": str(tables[person.pk])}
            for person in people
        ],
        "screen": absolute(screen_of(game).get_absolute_url()),
    }


def _check_address(address: str) -> None:
    try:
        addresses.service_at(address)
    except Refused as refusal:
        raise CommandError(f"--notify: {refusal.message}") from None


def _tournament(options: argparse.Namespace, admin: Member, players: list[Member]) -> Game:
    real_cards = options.game == "real-cards"
    structure = structures.from_preset(
        structures.PRESETS["turbo"], stack=options.stack, seconds=options.level_seconds, first=options.stack // 100
    )
    if real_cards:
        structure.insert(BREAK_AFTER, structures.Level.a_break(options.level_seconds))
    tournament = setup.create(
        by=admin,
        name="Demo tournament",
        real_cards=real_cards,
        settings=Tournament(
            starting_stack=options.stack,
            table_size=options.table_size,
            buy_in=1000,
            payout_unit=100,
            fast=options.fast,
            **_what_is_played(options),
        ),
        structure=structure,
    )
    setup.register_all(tournament=tournament, members=players)
    setup.start(tournament=tournament, by=admin, await_everyone=True)
    return tournament.game


def _cash_game(options: argparse.Namespace, admin: Member, players: list[Member]) -> Game:
    stack, big_blind = options.stack, options.stack // 100
    settings = CashGame(
        small_blind=max(big_blind // 2, 1),
        big_blind=big_blind,
        min_buy_in=stack,
        max_buy_in=stack,
        run_twice="run-twice" in options.house,
        double_board="double-board" in options.house,
        seven_deuce=BOUNTY_IN_BIG_BLINDS * big_blind if "seven-deuce" in options.house else 0,
        **_what_is_played(options),
    )
    table = {"size": options.table_size, "turn_seconds": 30, "fast": options.fast, "awaits_everyone": True}
    game = hosting.open_game(by=admin, name="Demo cash game", money=True, settings=settings, **table).game
    with open_floor(game.pk) as floor:
        for index, player in enumerate(players):
            seat = index * options.table_size // len(players) + 1
            playing.sit(floor, player, Sit(id="demo", seat=seat, amount=stack))
    return game


def _what_is_played(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that both kinds of game have."""
    return {
        "variant": options.variant,
        "limit": options.limit or usual_limit(VARIANTS[options.variant]).value,
        "show": "show" in options.house,
        "rabbit": "rabbit" in options.house,
    }


def _way_in(member: Member, next_path: str) -> dict[str, str]:
    return {
        "name": member.name,
        "sign_in": sign_in.demo_link(member=member, next_path=next_path),
        "cookie": f"{settings.SESSION_COOKIE_NAME}={sign_in.open_session(member=member)}",
    }
