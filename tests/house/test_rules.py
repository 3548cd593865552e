"""A book's rules on the clock and after battles."""

import pytest

from tests.house.books import CAMP, WORKED, company_at, rule


def test_the_worked_values(new_location, tmp_path):
    worked = company_at(new_location())
    (book := tmp_path / "worked.toml").write_text(WORKED, encoding="utf-8")
    worked("rule import", book)
    for grain, pikes, bows in (
        (4, (392, 2, 6), (245, 2, 6)),
        (1, (385, 2, 6), (241, 1, 6)),
        (1, (378, 1, 6), (237, 0, 5)),
        (1, (378, 0, 5), (237, 0, 4)),
    ):
        worked("advance --months 1")
        assert worked.value("Valdor", "grain") == grain
        assert worked.values("Pikes", "men supplies morale") == pikes
        assert worked.values("Bows", "men supplies morale") == bows
    assert worked("verify")["ok"]


def test_why_names_the_rule_and_fills_in_its_formula(worked):
    worked("advance --months 1")
    step = worked("why Pikes men")["steps"][-1]
    assert step["text"] == 'Pikes lost 8 men, by the rule "Winter".'
    assert step["arithmetic"] == "men -= 2%: 400 − 400 × 2% → 392"
    assert [each["arithmetic"] for each in worked("why Valdor grain")["steps"]] == [
        None,
        "faction.grain -= men / 100: 10 − 400 / 100 → 6",
        "faction.grain -= men / 100: 6 − 250 / 100 → 4",
    ]


def test_what_winter_has_cost_is_one_query(worked):
    worked("advance --months 4")
    lost = (400 - 378) + (250 - 237)
    ask = "SELECT -sum(change) FROM rule_effects WHERE rule = 'Winter'"
    assert str(lost) in worked.reads("query", ask).split()
    assert str(lost) in worked.reads("query", "SELECT sum(losses) FROM unit_months").split()


def test_the_size_of_a_step_does_not_matter(company):
    company.imports(WORKED + CAMP + rule("roll Camp"))
    company("advance --months 14")
    at_once = company.world()
    company.play("undo \n advance --days 45 \n advance --months 6 \n advance --to 1205-01-01")
    assert company.world() == at_once


def test_a_yearly_rule_runs_on_new_years_day_after_the_months(company):
    company.imports(rule("men = men * 2", name="A", every="year") + rule("men -= 100"))
    company("advance --months 3")
    assert company.value("Pikes", "men") == (400 - 100 - 100) * 2 - 100


def test_a_unit_that_a_rule_empties_is_destroyed_and_left_alone(company):
    company.imports(rule("men -= 300; men += 5", when='name = "Bows"'))
    company("advance --months 2")
    company.has("Bows", men=0, state="destroyed")


def test_coins_come_and_go_and_no_treasury_is_overdrawn(company):
    company("faction add Karsk --treasury 70")
    company.imports(rule("treasury -= 50", of="faction", when='name = "Karsk"'))
    company("advance --months 3")
    assert [step["after"] for step in company("why Karsk treasury")["steps"]] == [70, 20, 0]


def test_a_fault_in_play_skips_the_effect_and_tells_the_gm(company):
    company.imports(rule("men -= 10 / (men - 400); morale -= 1"))
    assert "Test, for Pikes: 10 / (men - 400) divides by zero" in company.reads(
        "advance --months 1"
    )
    assert company.values("Pikes", "men morale") == (400, 5)
    assert "zero" not in company.told("--faction", "Valdor")


def test_a_battles_rule_reads_won_and_losses(company):
    company.play("faction add Karsk \n unit raise Guard --faction Karsk --men 90 --skill 12 --free")
    glory = "[fields.unit.glory]\nstart = 0"
    company.imports(glory + rule("glory += if(won, losses, -1)", every="battle", of=""))
    company("battle record Ford --loss Pikes=30 --loss Guard=10 --winner Valdor")
    company("advance --months 1")
    assert [company.value(unit, "glory") for unit in ("Pikes", "Guard", "Bows")] == [30, -1, 0]


def test_a_name_follows_its_unit_through_a_rename(company):
    company.imports(rule("men -= 1", when='name = "Pikes"'))
    company.play("unit rename Pikes Old \n unit rename Bows Pikes \n advance --months 1")
    assert (company.value("Old", "men"), company.value("Pikes", "men")) == (399, 250)


def test_a_physical_die_is_typed_in_for_a_rule_to_come(company):
    company.imports(WORKED + CAMP + rule("roll Camp", name="Life"))
    company("dice set rule/life/1203-12-01/pikes/camp 12")
    company("advance --months 1")
    assert company.value("Pikes", "supplies") == 3


def test_a_physical_die_is_typed_in_for_a_battles_rule(company):
    company.imports(rule("men += 1d100", name="Volunteers", every="battle"))
    key = "battle/1203-11-01/ford/rule/volunteers/pikes/die-1"
    assert "No battle can" in company.is_refused("dice set", key.replace("teers", "tears"), 77)
    company("dice set", key, 77)
    company("battle record Ford --loss Pikes=0")
    company.has("Pikes", men=477)


def test_a_forecast_plays_the_rules_and_says_where_it_assumed_dice(company):
    company.imports(WORKED + rule("morale -= 1d4 / 10", name="Rain"))
    forecast = company("forecast --months 4")
    changes = {(each["rule"], each["field"]): each["change"] for each in forecast["effects"]}
    assert changes["Winter", "men"] == (378 - 400) + (237 - 250)
    assert changes["Rations", "grain"] == 1 - 10
    assert forecast["assumed_dice"] == ["Rain"]
    assert "assumes average dice for Rain" in company.reads("forecast")


@pytest.mark.parametrize(("seen_by", "named"), [("", False), ("everyone", True)])
def test_a_player_is_told_the_change_and_the_words_and_only_an_open_rule(company, seen_by, named):
    company("faction add Karsk")
    company.imports(
        rule(
            "men -= 8; faction.treasury -= 5", name="Plague", say="{name} coughs.", seen_by=seen_by
        )
    )
    company("advance --months 1")
    own = company.told("--faction", "Valdor")
    assert ("Pikes coughs." in own, "Plague" in own) == (True, named)
    assert "house book" not in own
    assert "Pikes" not in company.told("--faction", "Karsk")
    with company.open() as campaign:
        pikes, viewer = campaign.unit("Pikes").id, campaign.viewer("Valdor")
        step = campaign.why(pikes, "men", viewer=viewer).steps[-1]
    assert (step.after, "Plague" in step.text, bool(step.arithmetic)) == (392, named, named)


def test_an_open_rule_that_reads_a_secret_keeps_its_figures_from_a_player(company):
    curse = '[fields.unit.curse]\nstart = 17\nseen-by = "gm"'
    company.imports(curse + rule("men -= curse - 10; curse += 1", seen_by="everyone"))
    company("advance --months 1")
    assert "curse" not in company.told("--faction", "Valdor")
    with company.open() as campaign:
        pikes, viewer = campaign.unit("Pikes").id, campaign.viewer("Valdor")
        assert campaign.why(pikes, "men", viewer=viewer).steps[-1].arithmetic is None
        with pytest.raises(Exception, match='no field "curse"'):
            campaign.why(pikes, "curse", viewer=viewer)
