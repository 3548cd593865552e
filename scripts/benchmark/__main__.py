"""Print the measures as a Markdown table. Exits 1 if a result is wrong or a target is missed."""

import argparse
import os
import platform
import sqlite3
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from scripts.benchmark import age, growth, house, inputs, play, store, table

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(store.reading, store.writing, store.postgresql, growth.start_up, growth.size),
        *(play.correction, play.merges, play.turn, play.forecast, play.roster),
        *(age.others, age.repeated_query, age.undos, age.years, age.hexes),
        *(table.players, table.geometry, inputs.worlds, inputs.arrears, inputs.drawing),
        house.house,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(MEASURES), action="append")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", type=Path, help="Where to work. It should be on a real disk.")
    asked = parser.parse_args()
    print(
        f"From one run on {os.cpu_count()} cores, with Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version} and eventsourcing {version('eventsourcing')}.\n\n"
        "| Measure | Figures | Ratio | Target | Verdict |\n|---|---|---|---|---|"
    )
    missed = False
    with tempfile.TemporaryDirectory(dir=asked.folder) as shared:
        for name in asked.only or MEASURES:
            # The wars that several measures use lie beside their folders.
            with tempfile.TemporaryDirectory(dir=shared) as folder:
                for figure in MEASURES[name](Path(folder), asked.repeats):
                    print(figure, flush=True)
                    missed |= not figure.is_met
    sys.exit(int(missed))


main()
