"""The reports that GMs ask for most, as queries over the views."""

from functools import partial

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.questions.money.treasuries import LINE_COLUMNS, treasury_lines
from ledger.questions.past.history import unit_once_named
from ledger.sql.queries import Answer, query
from ledger.sql.views import LogView
from ledger.values.messages import say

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
    SELECT date, battle, winner, faction, sum(fought) AS men, sum(losses) AS losses,
           sum(dead) AS dead, sum(wounded) AS wounded, sum(routed) AS units_routed,
           sum(taken) AS taken, sum(deserted) AS deserted
    FROM casualties GROUP BY battle_id, faction ORDER BY entry, battle_id, faction
"""
_LOSSES = """
    SELECT faction, cause, sum(lost) AS lost, sum(lost * (kind = 'unit')) AS from_units,
           sum(lost * (kind = 'garrison')) AS from_garrisons,
           sum(lost * (kind = 'prisoners')) AS of_its_prisoners
    FROM men_lines WHERE lost > 0 GROUP BY faction, cause ORDER BY faction, 3 DESC, cause
"""

# What GMs ask, each with SQL that they can go on to change.
USUAL_QUESTIONS = {
    say("Who lost most to desertion?"): """\
SELECT faction, sum(lost) AS deserters
FROM men_lines WHERE cause = 'deserted'
GROUP BY faction ORDER BY deserters DESC""",
    say("What did each kill cost?"): """\
SELECT unit, coalesce(cost, 0) / felled AS cost_per_kill, felled, coalesce(cost, 0) AS cost
FROM (SELECT unit_id, unit, sum(felled) AS felled FROM casualties GROUP BY unit_id)
LEFT JOIN (SELECT unit_id, -sum(amount) AS cost FROM treasury_lines GROUP BY unit_id)
USING (unit_id)
WHERE unit_id IS NOT NULL AND felled > 0 ORDER BY cost_per_kill""",
    say("What has each unit cost?"): """\
SELECT unit, -sum(amount) AS cost, -sum(amount * (heading = 'wages')) AS of_it_wages
FROM treasury_lines WHERE unit_id IS NOT NULL
GROUP BY unit_id ORDER BY cost DESC""",
    say("Where did the money come from?"): """\
SELECT faction, coalesce(source, other, category) AS came_from, sum(amount) AS received
FROM treasury_lines WHERE amount > 0
GROUP BY faction, came_from ORDER BY faction, received DESC""",
    say("How have the treasuries fared?"): "SELECT month, faction, treasury FROM faction_months",
}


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


def losses(engine: Engine, point: Point) -> Answer:
    return query(engine, point, _LOSSES)
