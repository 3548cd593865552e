"""Fight seeded Last War battles and wars, and check each figure against its band.

It prints a Markdown table, and exits with 1 if any row is outside its band.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from ledger.values.errors import Refused
from scripts.balance_trials import TRIALS
from scripts.balance_wars import one_road, tempers, wars
from scripts.balance_worlds import worlds, writing

_MOST_RUNS = 100_000


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_RUNS):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to {_MOST_RUNS:,}")
    return int(text)


def _rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be NAME=VALUE, as in edition=1")
    return name, value


def main() -> int:
    of_wars = (wars, one_road, tempers)
    names = [trial.__name__.replace("_", "-") for trial in (*TRIALS, *of_wars, writing, worlds)]
    parser = argparse.ArgumentParser(prog="scripts/balance", description=__doc__)
    parser.add_argument(
        "world", nargs="*", type=Path, help="an Azgaar world, whose realms are to play themselves"
    )
    parser.add_argument("--seeds", type=_count, default=10, help="seeds for each world")
    parser.add_argument("--years", type=_count, default=20, help="years for each seed")
    parser.add_argument("--runs", type=_count, default=400, help="battles for each figure")
    parser.add_argument("--wars", type=_count, default=150, help="wars for each pair of strategies")
    parser.add_argument("--only", action="append", choices=names, help="run only these trials")
    parser.add_argument(
        "--rule", type=_rule, action="append", default=[], metavar="NAME=VALUE", help="a house rule"
    )
    given, missed = parser.parse_args(), 0
    ready = [
        *(partial(trial, given.runs) for trial in TRIALS),
        *(partial(trial, given.wars) for trial in of_wars),
        partial(writing),
        partial(worlds, given.world, given.seeds, given.years),
    ]
    trials = dict(zip(names, ready, strict=True))
    print("| Trial | Found | Wanted |\n|---|---|---|")
    try:
        for trial in (trials[name] for name in given.only or trials):
            for row in trial(dict(given.rule)):
                missed += not row.holds
                print(f"| {row.trial} | {row.found} | {row.wanted}{': MISSED' * (not row.holds)} |")
                sys.stdout.flush()
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return 2
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
