from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Campaign
from ledger import commands as c
from ledger.corrections.correcting import Correction
from ledger.events.base import Payment
from ledger.values.errors import Refused
from tests.engine.wars import OPENING, advances, dealings, fresh, play, story, views, wars, world

quick = settings(max_examples=20)


def a_day(campaign, data):
    days = campaign.query("SELECT max(day) - min(day) FROM events").rows[0][0]
    calendar = campaign.log().events[0].data.calendar
    return calendar.text(calendar.parse("1203-01-01") + data.draw(st.integers(0, days)))


@quick
@given(wars, st.data())
def test_snapshots_agree_with_a_fold_from_zero(blank_campaign, war, data):
    with fresh(blank_campaign) as campaign:
        entries = list(play(campaign, war))
        for at in (None, a_day(campaign, data), data.draw(st.sampled_from(entries))):
            with Campaign.open(campaign.label) as reopened:
                assert world(reopened.status(at)) == world(campaign.replay(end=at))
        assert campaign.verify().ok
        assert campaign.rebuild().snapshots > 0


@quick
@given(wars)
def test_a_treasury_is_the_sum_of_its_lines_and_never_negative(blank_campaign, war):
    with fresh(blank_campaign) as campaign:
        play(campaign, war)
        sums = campaign.query(
            "SELECT faction, sum(amount), min(balance) FROM treasury_lines GROUP BY 1"
        )
        treasuries = {faction.name: faction.treasury for faction in campaign.status().factions}
        assert {name: total for name, total, _ in sums.rows} == treasuries
        assert all(lowest >= 0 for *_, lowest in sums.rows)


@settings(max_examples=40)
@given(st.lists(dealings | advances, min_size=10, max_size=30))
def test_money_is_conserved_and_a_forecast_comes_true(blank_campaign, war):
    with fresh(blank_campaign) as campaign:
        play(campaign, [*OPENING[:2], *OPENING[4:7], *war])
        foreseen = [each.treasury for each in campaign.forecast(7).factions]
        campaign.execute(c.Advance(months=7))
        treasuries = [each.treasury for each in campaign.status().factions]
        payments = [event for event in story(campaign) if isinstance(event, Payment)]
        from_outside = [each for each in payments if getattr(each, "other", None) is None]
        assert sum(treasuries) == sum(each.amount for each in from_outside)
        assert foreseen == treasuries
        lines = campaign.query(
            "SELECT min(balance), total(amount) FILTER (WHERE other NOT NULL) FROM treasury_lines"
        )
        assert lines.rows[0][0] >= 0 == lines.rows[0][1]


@quick
@given(wars)
def test_men_are_conserved(blank_campaign, war):
    with fresh(blank_campaign) as campaign:
        allowed = play(campaign, war).values()
        came = sum(each.men for each in allowed if isinstance(each, c.RaiseUnit | c.Recruit))
        went = Counter()
        for event in story(campaign):
            went["dead"] += getattr(event, "dead", 0)
            went["deserted"] += getattr(event, "deserters", 0)
            if event.kind in ("UnitDisbanded", "UnitLostWithCity"):
                went["gone"] += event.men + event.wounded
        assert (
            sum(unit.men + unit.wounded for unit in campaign.status().units) == came - went.total()
        )


@quick
@given(wars)
def test_a_units_own_events_rebuild_it(blank_campaign, war):
    with fresh(blank_campaign) as campaign:
        play(campaign, war)
        for unit in campaign.status().units:
            values = {"men": 0, "wounded": 0}
            for line in campaign.history(unit.id, own=True).events:
                values |= {field: after for field, (_, after) in line.changes.items()}
            for field in ("name", "men", "wounded", "skill", "morale", "condition"):
                assert values[field] == getattr(unit, field)


@quick
@given(wars, st.integers(9, 60))
def test_step_size_does_not_matter_and_the_same_commands_give_the_same_dice(
    blank_campaign, war, step
):
    def in_steps(command):
        if not (isinstance(command, c.Advance) and command.days):
            return [command]
        return [
            c.Advance(days=min(step, command.days - done)) for done in range(0, command.days, step)
        ]

    with fresh(blank_campaign) as leaping, fresh(blank_campaign) as stepping:
        allowed = play(leaping, war).values()
        play(stepping, [small for command in allowed for small in in_steps(command)])
        assert views(stepping) == views(leaping)


@quick
@given(wars, st.data())
def test_a_rewind_restores_every_view_exactly(blank_campaign, war, data):
    cut = data.draw(st.integers(len(OPENING), len(war) - 1))
    with fresh(blank_campaign) as campaign:
        entry = max(play(campaign, war[:cut]))
        then = views(campaign)
        play(campaign, war[cut:])
        now, date = views(campaign), a_day(campaign, data)
        that_day = views(campaign, date)
        campaign.rewind(date)
        assert views(campaign) == that_day
        campaign.rewind(entry)
        assert views(campaign) == then
        play(campaign, war[cut:])
        assert views(campaign) == now


SLIPS = [
    (0, "treasury", st.integers(2_000_000, 20_000_000)),
    (2, "city", st.integers(1, 7)),
    (4, "men", st.integers(400, 9_000)),
    (5, "skill", st.sampled_from([7.5, 14])),
    (6, "men", st.integers(300, 5_000)),
]


@settings(max_examples=40)
@given(wars, st.sampled_from(SLIPS), st.data())
def test_a_corrected_campaign_equals_one_played_right_from_the_start(
    blank_campaign, war, slip, data
):
    index, field, values = slip
    value = data.draw(values)
    with fresh(blank_campaign) as corrected, fresh(blank_campaign) as right:
        allowed = play(corrected, war)
        old_head, old_views = max(allowed), views(corrected)
        commands = list(allowed.values())
        commands[index] = commands[index].model_copy(update={field: value})
        correction = Correction(at=list(allowed)[index], changes=[(field, str(value))])

        if len(play(right, commands)) == len(commands):
            corrected.correct(correction)
            assert views(corrected) == views(right)
        else:
            with pytest.raises(Refused, match="no longer be possible"):
                corrected.correct(correction)
            assert views(corrected) == old_views
        assert views(corrected, old_head) == old_views
        assert corrected.verify().ok


@quick
@given(wars, st.data())
def test_an_insertion_equals_having_remembered_it(blank_campaign, war, data):
    forgotten = c.Credit(faction="Karsk", amount=data.draw(st.integers(1, 5_000_000)))
    with fresh(blank_campaign) as corrected, fresh(blank_campaign) as right:
        allowed = play(corrected, war)
        index = data.draw(st.integers(2, len(allowed)))
        commands = list(allowed.values())
        commands.insert(index, forgotten)
        correction = Correction(at=list(allowed)[index - 1], insert=forgotten)
        if len(play(right, commands)) == len(commands):
            corrected.correct(correction)
            assert views(corrected) == views(right)
        else:
            with pytest.raises(Refused, match="no longer be possible"):
                corrected.correct(correction)
