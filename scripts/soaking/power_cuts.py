"""Real commands are recorded, and then each state that a cut could leave is opened."""

import lzma
import random
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import Campaign
from ledger.errors import LedgerError
from ledger.models import SchedulePlan
from scripts.soaking.disk import Disk, Step, after_a_cut, files_in, recorded
from scripts.soaking.ledger import Broken, Ledger, require

_FORMAT_1 = Path(__file__).parents[2] / "tests/formats/1/campaign.db.xz"
_WAR, _COPY = "war.db", "copy.db"
# Each with its words, and its share of the states. Opening the old format migrates it every time.
_COMMANDS = {
    "an entry": (f"--campaign {_WAR} advance --months 1", 0.3),
    "a tick": (f"--campaign {_WAR} schedule run --once", 0.3),
    "a migration": (f"--campaign {_WAR} status", 0.05),
    "a backup": (f"--campaign {_WAR} backup {_COPY}", 0.1),
    "an export": (f"--campaign {_WAR} export --format jsonl log.jsonl", 0.05),
    "a restore": (f"--campaign {_COPY} restore old.jsonl", 0.2),
}
_TRIES_WITHOUT_A_SYNC = 300


@dataclass
class _Recording:
    folder: Path
    scratch: Path
    before: Disk
    steps: list[Step]
    after: Disk
    verdicts: dict[bytes, str] = field(default_factory=dict)

    def log_in(self, disk: Disk, path: Path) -> str | None:
        """The last hash of a campaign that opens and is sound, or None if it is refused."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        for each, content in disk.items():
            (copy := self.scratch / each.relative_to(self.folder)).parent.mkdir(
                parents=True, exist_ok=True
            )
            copy.write_bytes(content)
        file = self.scratch / path.relative_to(self.folder)
        try:
            with Campaign.open(file) as campaign:
                # Most states come to the very same file, once its journal has been played back.
                if (key := sha256(file.read_bytes()).digest()) not in self.verdicts:
                    verdict = campaign.verify()
                    require(verdict.ok, f"{path.name} opens, and verify finds {verdict.problems}")
                    self.verdicts[key] = verdict.hash
                return self.verdicts[key]
        except LedgerError:
            return None

    def check(self, disk: Disk, answered: bool, logs: dict[Path, list[str | None]]) -> None:
        for path, (old, new) in logs.items():
            allowed = [new] if answered else [old, new]
            require(self.log_in(disk, path) in allowed, f"{path.name} is lost or half made")
        for path in self.after.keys() - logs.keys():
            is_whole = disk.get(path) == self.after[path]
            is_yet_to_be = not answered and path not in disk and path not in self.before
            require(is_whole or is_yet_to_be, f"{path.name} is lost or half made")

    def cuts(self, steps: Sequence[Step], wanted: int, chance: random.Random) -> int:
        """At every point in turn, again and again, until so many states that differ are seen."""
        written = {
            path for path in self.after if path.parent == self.folder and path.suffix == ".db"
        }
        # A backup is checked as a file. Only a restore builds its copy in place.
        campaigns = [path for path in written if path in self.before or len(written) == 1]
        logs = {
            path: [self.log_in(each, path) for each in (self.before, self.after)]
            for path in campaigns
        }
        require(all(new for _, new in logs.values()), "the command left no campaign")
        answer, seen = [step.act for step in steps].index("answer"), set[int]()
        points = list(range(len(steps) + 1))
        for nth in count():
            if len(seen) >= wanted or nth > 50 * wanted + len(points):
                break
            if nth % len(points) == 0:
                chance.shuffle(points)
            # One cut in five comes just after the answer, where the most is promised.
            cut = answer + 1 if chance.random() < 0.2 else points[nth % len(points)]
            disk = after_a_cut(self.before, steps[:cut], chance)
            if (state := hash((cut > answer, frozenset(disk.items())))) not in seen:
                seen.add(state)
                self.check(disk, cut > answer, logs)
        return len(seen)

    def syncs_missed(self, chance: random.Random) -> tuple[int, int]:
        """How many of the syncs the check notices the lack of, of how many."""
        syncs, noticed = [nth for nth, step in enumerate(self.steps) if step.act == "sync"], 0
        for nth in syncs:
            try:
                self.cuts(self.steps[:nth] + self.steps[nth + 1 :], _TRIES_WITHOUT_A_SYNC, chance)
            except Broken:
                noticed += 1
        return noticed, len(syncs)


def _prepare(title: str, folder: Path) -> None:
    folder.mkdir()
    if title == "a migration":
        (folder / _WAR).write_bytes(lzma.decompress(_FORMAT_1.read_bytes()))
        return
    Ledger(str(folder / _WAR), folder.with_suffix(".steps")).start()
    with Campaign.open(folder / _WAR) as campaign:
        campaign.add_schedule(SchedulePlan(name="due", every="1000w", since="2000-01-01", months=1))
        if title == "a restore":
            campaign.export_jsonl(folder / "old.jsonl")
    if title == "a restore":
        (folder / _WAR).unlink()


def power_cuts(within: Path, states: int) -> Iterator[str]:
    chance, total = random.Random(1), 0
    with TemporaryDirectory(dir="/dev/shm") as memory:
        for title, (words, share) in _COMMANDS.items():
            began, folder = time.monotonic(), within.resolve() / title.split()[1]
            _prepare(title, folder)
            before = files_in(folder)
            steps = recorded([sys.executable, "-m", "ledger", *words.split()], folder)
            recording = _Recording(folder, Path(memory, "disk"), before, steps, files_in(folder))
            require(after_a_cut(before, steps, None) == recording.after, "the recording has gaps")
            total += (seen := recording.cuts(steps, round(states * share), chance))
            outcome = f"{title}: {seen:,} states, from {len(steps):,} calls"
            if title in ("an entry", "an export"):
                noticed, syncs = recording.syncs_missed(chance)
                require(noticed > 0, "the check cannot fail")
                outcome += f". It fails without any one of {noticed} of the {syncs} syncs"
            yield f"{outcome}. Sound, in {time.monotonic() - began:.0f} s."
    require(total >= states, f"only {total:,} states differ")
