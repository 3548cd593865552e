"""What this computer remembers about schedules and open campaigns. No copy or backup carries it."""

import os
import re
import tempfile
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ledger.scheduler.schedules import Schedule
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.store.sqlite import SQLite
from ledger.values.errors import Refused, Unavailable
from ledger.values.messages import say
from ledger.values.names import printable

DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks"
    r"/\d{1,20}/[\w-]{1,200}/?(?:\?(?:(?:thread_id=\d{1,20}|wait=true|wait=false)&?){1,2})?",
    re.ASCII,
)


def _file_for(subject: str, suffix: str) -> Path:
    name = sha256(os.fsencode(subject)).hexdigest()[:32]
    folder = os.environ.get("WARLEDGER_HOME") or os.path.expanduser("~/.warledger")  # noqa: PTH111
    return Path(folder, name + suffix).absolute()


def _file(log: Log, entry: Entry, suffix: str) -> Path:
    """Named for the place, which a copy lacks, and the history, which another campaign lacks."""
    backend = log.database.backend
    place = backend.path.resolve() if isinstance(backend, SQLite) else backend.label
    return _file_for(f"{place}\n{entry.hash}", suffix)


def opened_in(folder: Path) -> list[str]:
    """The files there that the GM has opened in a browser, the earliest first."""
    try:
        return _file_for(str(folder.resolve()), ".opened").read_text("utf-8").splitlines()
    except (OSError, UnicodeError):
        return []


def remember_opened(folder: Path, files: Sequence[str]) -> None:
    remember(_file_for(str(folder.resolve()), ".opened"), "\n".join(map(printable, files)))


def time_keeping_file(log: Log) -> Path:
    """While it exists, `serve` keeps time."""
    return _file(log, log.entry(1), ".keeps-time")


def webhook_file(log: Log, schedule: Schedule) -> Path:
    return _file(log, schedule.added, ".webhook")


def webhook_of(log: Log, schedule: Schedule) -> str | Path | None:
    """The variable or the file that has its address. A variable that it names comes first."""
    file = webhook_file(log, schedule)
    return schedule.plan.webhook_env or (file if is_remembered(file) else None)


def discords_own(address: str) -> str:
    if not DISCORD.fullmatch(address.strip()):
        # It is not repeated here, since most of it may be the secret.
        raise Refused(
            say(
                "That is not the address of a Discord webhook, "
                "which begins with https://discord.com/api/webhooks/."
            ),
            say("Use Copy Webhook URL in the channel's settings."),
        )
    return address.strip()


def is_remembered(file: Path) -> bool:
    """A folder that may not be read holds nothing of ours."""
    return os.access(file, os.F_OK)


def remember(file: Path, text: str | None) -> None:
    """For its owner's eyes alone. With no text, the file goes."""
    try:
        if text is None:
            file.unlink(missing_ok=True)
            return
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", dir=file.parent, delete=False
        ) as new:
            new.write(text)
            new.flush()
            os.fsync(new.fileno())
        Path(new.name).replace(file)
    except OSError as error:
        raise Unavailable(
            say("Nothing can be kept in {parent}: {strerror}.", file.parent, error.strerror),
            say("Name another folder in WARLEDGER_HOME."),
        ) from error
