"""One seeded table, from its first move to its last."""

from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from anyio.from_thread import start_blocking_portal

from ledger import Campaign
from ledger.models import SchedulePlan
from ledger.values import real_time
from tests.gm import GM
from tests.table.moves import MOVES
from tests.table.promises import Promises
from tests.table.table import Step, Table, served
from tests.table.twins import require_alike_in_twins
from tests.web.table import REALMS

for _path in sorted(Path(__file__).parent.glob("moves_*.py")):
    import_module(f"{__package__}.{_path.stem}")

# Two realms are in debt to others, and Ilmar lives on what it is paid.
_OPENING = """
    contract add Subsidy --from Morvane --to Ilmar --amount 3000000
    contract add Toll --from Ilmar --to Karsk --amount 3000000
    state war Valdor Karsk
    faction credit Valdor 1000
"""


@cache
def _four_realms(folder):
    gm = GM(Path(folder, "four-realms.db"))
    gm("init --start 1203-01-01 --seed four-realms")
    gm("import", REALMS / "scenario.toml")
    gm.play(_OPENING)
    return gm.path


class TableFailed(AssertionError):
    def __init__(self, seed, steps, cause):
        told = (f"{nth}. {' '.join(step.words)}" for nth, step in enumerate(steps, 1))
        again = f"python -m tests.table --first {seed} --tables 1 --steps {len(steps)}"
        super().__init__("\n".join([f"Seed {seed}: {cause}", *told, f"Again: {again}"]))
        self.cause = cause


def take_a_step(table):
    """A move that finds no form on its page is no step."""
    table.steps.append(Step())
    while len(table.step.words) < 2:
        (chosen,) = table.chance.choices(list(MOVES), list(MOVES.values()))
        play, table.next_move = table.next_move or chosen, None
        table.step.words = [play.__name__]
        play(table)


@contextmanager
def laid_table(seed, location, folder):
    """With a call that checks its twins. `folder` keeps the opening, which every table shares."""
    Campaign.restore(_four_realms(folder), location)
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        client_of = stack.enter_context(served(location, portal, "live"))
        table = Table(seed, stack.enter_context(Campaign.open(location)), client_of)
        stack.enter_context(patch.object(real_time, "now", lambda: table.now))
        table.seat_everyone()
        if table.chance.random() < 0.5:
            weekly = {"cron": "0 18 * * 0", "years": 1, "wait_for_orders": True, "grace": "2d"}
            table.campaign.add_schedule(SchedulePlan(name="turn", publish=True, **weekly))
        yield table, lambda: require_alike_in_twins(table, portal, client_of)


def play_a_table(seed, steps, location, folder):
    """Returns its steps."""
    with laid_table(seed, location, folder) as (table, check_twins):
        promises = Promises(table)
        try:
            for _ in range(steps):
                take_a_step(table)
                table.seat_everyone()
                promises.check()
                check_twins()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise TableFailed(seed, table.steps, cause) from error
    return table.steps
