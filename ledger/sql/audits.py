"""The reports that GMs ask for most, as queries over the views."""

from functools import partial

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.questions.money.treasuries import LINE_COLUMNS, treasury_lines
from ledger.questions.past.history import unit_once_named
from ledger.sql.queries import Answer, query
from ledger.sql.views import LogView

_STATEMENT = """
    SELECT date, heading, count(*) AS lines, sum(amount) AS amount,
           sum(sum(amount)) OVER (ORDER BY min(rowid)) AS balance, category, source, other, why
    FROM treasury_lines WHERE faction = ?
    GROUP BY date, heading, category, source, other, why ORDER BY min(rowid)
"""
_LIFETIME_COST = """
    SELECT heading, count(*) AS payments, -sum(amount) AS cost
    FROM treasury_lines WHERE unit_id = ?1 GROUP BY heading
    UNION ALL
    SELECT 'total', count(*), coalesce(-sum(amount), 0) FROM treasury_lines WHERE unit_id = ?1
"""
_CASUALTIES = """
    SELECT battles.date, battle, winner, faction, sum(men_before) AS men,
           sum(casualties.losses) AS losses, sum(casualties.dead) AS dead,
           sum(casualties.wounded) AS wounded, sum(routed) AS units_routed,
           sum(casualties.taken) AS taken, sum(casualties.deserted) AS deserted
    FROM casualties JOIN battles ON battles.id = battle_id
    GROUP BY battle_id, faction ORDER BY battles.entry, battle_id, faction
"""


def _of_one(engine: Engine, point: Point, sql: str, thing: int, parameter: int | str) -> Answer:
    own = LogView(LINE_COLUMNS, partial(treasury_lines, about=thing))
    return query(engine, point, sql, [parameter], views={"treasury_lines": own})


def statement(engine: Engine, point: Point, faction: int | str) -> Answer:
    whose = engine.worlds.at(point).factions.ever(faction)
    return _of_one(engine, point, _STATEMENT, whose.id, whose.name)


def lifetime_cost(engine: Engine, point: Point, unit: int | str) -> Answer:
    id = unit_once_named(engine.worlds.at(point), unit).id
    return _of_one(engine, point, _LIFETIME_COST, id, id)


def casualties(engine: Engine, point: Point) -> Answer:
    return query(engine, point, _CASUALTIES)
