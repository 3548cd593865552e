"""The Python API. Everything that the command line does is a call on `Campaign`.

A thing is named by its name or its id. `at` is a point: an entry, a date, a tag, a timeline, or
TIMELINE@POINT. Writing calls take `why`, `key` and `dry_run`, and raise a `LedgerError` rather
than write anything wrong.
"""

from typing import TYPE_CHECKING

from ledger.campaign.agenda import Agenda
from ledger.campaign.battles import Battles
from ledger.campaign.books import Accounts
from ledger.campaign.built_in import BuiltInQuestions
from ledger.campaign.errata import Errata
from ledger.campaign.finding import Finding
from ledger.campaign.letters import Letters
from ledger.campaign.lifecycle import Lifecycle
from ledger.campaign.maps import Maps
from ledger.campaign.order_sheets import GivenOrders
from ledger.campaign.player_sheets import PlayerSheets
from ledger.campaign.queries import Queries
from ledger.campaign.reader_views import ReaderViews
from ledger.campaign.reports import Reports
from ledger.campaign.schedules import Schedules
from ledger.campaign.time_travel import TimeTravel
from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.campaign import actions, receipts, replies, worker
else:
    __getattr__ = modules_of(__name__)


class Campaign(
    Lifecycle,
    PlayerSheets,
    Agenda,
    Letters,
    Maps,
    GivenOrders,
    Queries,
    Finding,
    Accounts,
    TimeTravel,
    Battles,
    BuiltInQuestions,
    Errata,
    Reports,
    ReaderViews,
    Schedules,
):
    """An open campaign. Use it from one thread at a time, and close it or use it in a `with`."""
