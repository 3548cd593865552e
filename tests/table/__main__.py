"""Play whole tables through the war room, and check every promise after every step."""

import argparse
import os
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.table.playing import TableFailed, play_a_table


def _played(seed, steps, folder):
    """How many steps were accepted, and the failure if there was one."""
    (own := Path(folder, str(os.getpid()))).mkdir(exist_ok=True)
    location = own / f"{seed}.db"
    os.environ["WARLEDGER_HOME"] = str(own)
    try:
        return sum(bool(step.action) for step in play_a_table(seed, steps, location, own)), None
    except TableFailed as failure:
        return 0, f"{''.join(traceback.format_tb(failure.__cause__.__traceback__, -4))}{failure}"
    finally:
        location.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1_000)
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--first", type=int, default=1, help="The first table's seed.")
    parser.add_argument("--processes", type=int, help="By default, one for each core.")
    asked = parser.parse_args()
    os.environ |= {"WARLEDGER_AUTHOR": "the GM", "WARLEDGER_DEBUG": "1"}
    seeds, accepted, failed = range(asked.first, asked.first + asked.tables), 0, 0
    with TemporaryDirectory() as folder, ProcessPoolExecutor(asked.processes) as pool:
        for steps, failure in pool.map(partial(_played, steps=asked.steps, folder=folder), seeds):
            accepted, failed = accepted + steps, failed + bool(failure)
            if failure:
                print(failure, end="\n\n", flush=True)
    sound = asked.tables - failed
    print(f"{sound:,} of {asked.tables:,} tables were sound, with {accepted:,} of their {sound * asked.steps:,} steps accepted.")  # fmt: skip
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
