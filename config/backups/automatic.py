"""Backups that make themselves, as errands: after each game and each day, and then into the owner's second folder."""

import filecmp
import secrets
import shutil
from collections.abc import Collection
from datetime import timedelta
from pathlib import Path

from django.db.models.signals import post_save
from django.utils import timezone

from accounts import clock
from accounts.models import Club, Game
from accounts.outbox import errands
from config import preferences
from config.backups import apart, archive, copies, facts, saving
from config.backups.models import AutomaticCopy
from config.commands import CommandError

BACKUP, SECOND_COPY = "backup", "backup.second_copy"
COPYING_LIMIT = timedelta(minutes=5)


def register() -> None:
    limit = apart.LIMIT + timedelta(minutes=1)
    errands.register(BACKUP, errands.Kind(back_up, limit, most_tries=None, shared=True))
    errands.register(SECOND_COPY, errands.Kind(copy_to_second_folder, COPYING_LIMIT, most_tries=None, shared=True))
    # Games end in many places, in apps that know nothing of backups.
    post_save.connect(_ask_if_ended, Game)


def _ask_if_ended(instance: Game, update_fields: Collection[str] | None, **_: object) -> None:
    was_played = instance.status == Game.Status.FINISHED or (instance.is_over and instance.started_at)
    if was_played and not instance.practice and (update_fields is None or "status" in update_fields):
        errands.ask_for(BACKUP)


def ask_for_todays() -> None:
    """It goes by what is there, so a computer that was off, or a clock that was set, misses nothing."""
    if not Club.objects.exists() or errands.pending(BACKUP).exists():
        return
    newest = copies.newest()
    if newest is None or timezone.localdate(newest.made_at) != timezone.localdate(clock.now()):
        errands.ask_for(BACKUP)


def second_folder() -> Path | None:
    chosen = preferences.read().second_backup_folder
    return Path(chosen) if chosen else None


def back_up() -> None:
    if not Club.objects.exists():
        return
    now, folder = clock.now(), copies.first_folder()
    # The random part keeps apart servers that share a second folder, and moments that a clock passes twice.
    name = f"burncard-{timezone.localtime(now):%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.zip"
    try:
        saving.kept(folder.name).mkdir(mode=0o700, exist_ok=True)
        with copies.making(AutomaticCopy(folder=str(folder), name=name, made_at=now)) as path:
            apart.save(path, "keeping")
    except (CommandError, OSError) as error:
        raise errands.Failed(facts.NotSaved(cause=str(error))) from None
    if second_folder():
        errands.ask_for(SECOND_COPY)


def copy_to_second_folder() -> None:
    folder, original = second_folder(), copies.newest()
    if folder is None or original is None:
        return
    source = copies.path_of(original)
    try:
        if not folder.is_dir():  # Making it would hide that its drive is not plugged in.
            raise errands.Failed(facts.FolderMissing(folder=str(folder)))
        if any(map(copies.is_there, copies.checked_in(folder).filter(name=original.name))):
            return
        with copies.making(AutomaticCopy(folder=str(folder), name=original.name, made_at=original.made_at)) as path:
            with source.open("rb") as backup, archive.replacing(path) as output:
                shutil.copyfileobj(backup, output, archive.CHUNK)
            if not filecmp.cmp(source, path, shallow=False):
                raise errands.Failed(facts.CopyDiffers(folder=str(folder)))
    except OSError as error:
        raise errands.Failed(facts.NotCopied(folder=str(folder), cause=error.strerror or str(error))) from None
