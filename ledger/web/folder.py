"""The campaigns of a server: the one that it was started with, and those in the same folder.

None of them is "the current one". An address names its campaign, and so does a player's token.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.campaign.neighbours import Glance, file_of, glance_at, set_apart
from ledger.engine.links import Seat, hash_of
from ledger.scheduler import host
from ledger.values.errors import LedgerError, NotFound, Refused, Unavailable
from ledger.values.messages import say
from ledger.values.names import file_stem, folded, in_order, printable
from ledger.web.served import ServedCampaign

_SUFFIXES = (".db", ".sqlite", ".sqlite3")


class Added(NamedTuple):
    served: ServedCampaign
    # The file of the campaign that it is a copy of.
    original: str | None = None


class Folder:
    def __init__(self, location: str, timeline: str | None = None) -> None:
        # Whether the server has been told to stop, and so should wait for no lock.
        self.stopping: Callable[[], bool] = lambda: False
        self.own = ServedCampaign(location, timeline, stopping=lambda: self.stopping())
        file = file_of(location)
        # A campaign in PostgreSQL has neither, and so no neighbours.
        self.own_file = file.name if file else ""
        self.path = file.parent if file else None
        # The files that the GM has opened, the earliest first. No link reaches any other.
        self.opened = host.opened_in(self.path) if self.path else []
        self._served = {self.own_file: self.own}
        self._added: dict[str, Added] = {}
        self._opening, self._adding = threading.Lock(), threading.Lock()

    def _glance(self, file: str) -> Glance | None:
        return glance_at(self.path / file) if self.path else None

    def _files(self) -> list[str]:
        with suppress(OSError):
            if self.path:
                return sorted((each.name for each in self.path.iterdir()), key=in_order)
        return []

    def campaigns(self) -> dict[str, Glance]:
        """By the names of their files."""
        likely = (
            file
            for file in self._files()
            if printable(file) == file
            if file.lower().endswith(_SUFFIXES) or file in (self.own_file, *self.opened)
        )
        return {file: glance for file in likely if (glance := self._glance(file))}

    def is_open(self, file: str) -> bool:
        return file == self.own_file or file in self.opened

    def keeps_time(self, file: str) -> bool:
        return file in self._served and self._served[file].timekeeper.is_running

    def _serve(self, file: str) -> ServedCampaign:
        """It is migrated if need be, and keeps time if it did before."""
        if served := self._served.get(file):
            return served
        with self._opening:
            if file not in self._served:
                assert self.path
                served = ServedCampaign(
                    str(self.path / file), file=file, stopping=lambda: self.stopping()
                )
                with served.campaign() as campaign:
                    if campaign.keeps_time():
                        served.timekeeper.start()
                self._served[file] = served
            return self._served[file]

    def named(self, file: str | None) -> ServedCampaign:
        """For an address of the GM's."""
        if file and not self.is_open(file):
            raise NotFound(say('No campaign "{file}" has been opened here.', file))
        return self._serve(file) if file else self.own

    def open(self, file: str) -> ServedCampaign:
        if file not in self.campaigns():
            raise NotFound(say('There is no campaign "{file}" in this folder.', file))
        served = self._serve(file)
        with self._opening:
            # Its own is noted too, for a day when the server is started with another.
            self.opened = list(dict.fromkeys([*self.opened, self.own_file, file]))
        return served

    def remember(self) -> None:
        """So that links and schedules go on after a restart."""
        if self.path and self.opened:
            with self._opening:
                host.remember_opened(self.path, self.opened)

    def resume(self) -> None:
        """Serve again what the GM had opened. One that needs migrating waits for the GM."""
        for file in self.opened:
            if (glance := self._glance(file)) and not glance.is_outdated:
                with suppress(LedgerError):
                    self._serve(file)

    def seat_of(self, token: str) -> tuple[ServedCampaign, Seat | None]:
        """The first that gave a token out has the say, so no copy revives a revoked one."""
        try:
            seat = self.own.seat_of(token)
        except LedgerError:
            # One damaged file must not keep out the players of the rest, or of its own backup.
            if found := self._given_out(token):
                return found
            raise
        if seat:
            return self.own, seat
        if found := self._given_out(token):
            return found
        if any(map(self._is_unreadable, self.opened)):
            # The link may be one of that campaign's.
            raise Unavailable(
                say("The campaign cannot be reached just now."), say("Try again soon.")
            )
        return self.own, None

    def _is_unreadable(self, file: str) -> bool:
        return bool(self.path and (self.path / file).exists() and not self._glance(file))

    def _given_out(self, token: str) -> tuple[ServedCampaign, Seat | None] | None:
        for file in (self.own_file, *self.opened) if self.opened else ():
            if (glance := self._glance(file)) and hash_of(token) in glance.links:
                if glance.is_outdated:
                    raise Unavailable(say("{file} waits for the GM to open it.", file))
                served = self._serve(file)
                return served, served.seat_of(token)
        return None

    def _unused_file(self, name: str) -> str:
        """Nor does it take over the backups or the journal of a campaign that was there."""
        stem = file_stem(name) or "campaign"
        taken = [folded(each) for each in (*self._files(), self.own_file, *self.opened)]
        files = (f"{stem}-{nth}.db" if nth > 1 else f"{stem}.db" for nth in count(1))
        return next(
            file
            for file in files
            if not any(each.startswith(folded(file)) for each in taken)
            if not PureWindowsPath(file).is_reserved()
        )

    def add(self, make: Callable[[str], object], key: str | None) -> Added:
        """Have a campaign made at a location, and open it. A key that comes again makes none."""
        with self._adding:
            added = self._added.get(key or "") or self._made(make)
            if key:
                self._added[key] = added
            return added

    def _made(self, make: Callable[[str], object]) -> Added:
        if not self.path:
            if self.own.exists():
                raise Refused(say("A server on PostgreSQL has one campaign, and no folder."))
            make(self.own.location)
            return Added(self.own)
        # Elsewhere first, so that no link or schedule meets it before it is whole and set apart.
        with TemporaryDirectory() as elsewhere:
            make(str(draft := Path(elsewhere, "campaign.db")))
            new = glance_at(draft)
            assert new
            kin = [file for file, each in self.campaigns().items() if each.origin == new.origin]
            if kin:
                set_apart(draft)
            is_first = not os.path.lexists(self.path / self.own_file)
            file = self.own_file if is_first else self._unused_file(new.name)
            with Campaign.open(draft) as campaign:
                campaign.backup(self.path / file)
        return Added(self.open(file), min(kin, key=lambda it: not self.is_open(it), default=None))

    def close(self) -> None:
        for served in self._served.values():
            served.close()
