"""What is kept of each format, in the folder of its number. None of it is ever changed."""

import json
from pathlib import Path

from ledger.campaign.games import installed_games
from ledger.engine.records import RECORDS
from scripts.reference import every_command

HERE = Path(__file__).parent
CATALOGUES = (installed_games().events, installed_games().commands, RECORDS)
QUESTIONS = (
    "status",
    "status --at 1204-06-15",
    "status --at spring",
    "status --at what-if",
    "timeline list",
    "state show Valdor",
    "loan show Debt",
    "contract list",
    "unit show Red --system empire",
    "query 'SELECT * FROM battles'",
    "query 'SELECT type, count(*) FROM events GROUP BY type'",
)


def kept(number, title):
    return json.loads((HERE / str(number) / f"{title}.json").read_text(encoding="utf-8"))


def answers(gm):
    return [[question, gm(question)] for question in QUESTIONS]


def stored_types():
    return {model.kind: model for catalogue in CATALOGUES for model in catalogue}


def offered_flags():
    return {
        name: [flag for each in command.params for flag in each.opts if flag.startswith("--")]
        for name, command in every_command()
    }
