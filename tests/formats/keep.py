"""Keep what this format stores: `python -m tests.formats.keep`, once, before it is released.

The tests are run first, since their campaigns hold a specimen of every stored type.
"""

import json
import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.campaign.games import installed_games
from ledger.values.release import FORMAT
from tests.docs.pages import ROOT
from tests.formats.kept import HERE, answers, offered_flags, stored_types
from tests.gm import GM
from tests.scheduler.test_ticking import day, run

STORED = """
    SELECT kind, version, body FROM events UNION SELECT kind, version, command FROM entries
"""


def played():
    gm = GM("campaign.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", ROOT / "docs" / "four-realms" / "play.txt")
    gm("schedule add daily --cron @daily --since 2026-01-01T12:00 --days 1")
    run(gm, day(2))
    gm("schedule pause daily")
    gm("run", HERE / "war.txt")
    gm("correct", gm.events("TreasuryAdjusted")[-1]["entry"], "amount=2")
    gm.play("faction credit North 7 \n undo \n export --format jsonl campaign.jsonl")
    return gm


def specimens(folder):
    """The longest text of each type, within reason, as the likeliest to use every field."""
    texts, types = {}, stored_types()
    for path in sorted(folder.rglob("*.db")):
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            for kind, version, text in connection.execute(STORED):
                with suppress(LookupError, ValueError, TypeError):
                    types[kind].model_validate_json(text)
                    if version == types[kind].stored_version and str(folder) not in text:
                        texts.setdefault((kind, version), set()).add(text)
    return [
        [*key, max(found, key=lambda text: (len(text) if len(text) < 1500 else -len(text), text))]
        for key, found in sorted(texts.items())
    ]


def one_to_a_line(items):
    return "[\n" + ",\n".join(json.dumps(item, ensure_ascii=False) for item in items) + "\n]\n"


def main():
    os.environ["WARLEDGER_AUTHOR"] = "the GM"
    (kept := HERE / str(FORMAT)).mkdir()
    with TemporaryDirectory() as name, chdir(name):
        tests = ["-m", "pytest", "-n", "auto", "--ignore", HERE, "--basetemp", Path(name, "tests")]
        subprocess.run([sys.executable, *tests], cwd=ROOT, check=True)
        lists = {
            "answers": answers(played()),
            "specimens": specimens(Path(name)),
            "settings": [[each.name, each.default] for each in installed_games().settings.values()],
            "flags": list(offered_flags().items()),
        }
        for file in ("campaign.db", "campaign.jsonl"):
            (kept / f"{file}.xz").write_bytes(lzma.compress(Path(file).read_bytes()))
    for title, items in lists.items():
        (kept / f"{title}.json").write_text(one_to_a_line(items), encoding="utf-8")


if __name__ == "__main__":
    main()
