"""The second edition's field battle: who has room to fight, and what each side is told."""

import pytest

from ledger.games.last_war.battle.combat import Combat
from ledger.games.last_war.battle.deployment import posted
from ledger.games.last_war.battle.plans import SLOTS
from ledger.games.last_war.events.postures import Plan
from tests.games.last_war.test_field_battle import fight, values
from tests.games.last_war.test_rounds import Fought, Loaded, host


class Second(Fought):
    def __init__(self, attackers, defenders, dice=None, **rules):
        hosts = {"attackers": attackers, "defenders": defenders}
        rules = {"edition": "2"} | {k.replace("_", "-"): str(v) for k, v in rules.items()}
        self.events = list(self._all(Combat(hosts, rules, Loaded(dice or {}), "test")))

    def first_blow(self, side="attackers"):
        return self.of("SectorStruck", side)[0]


def test_a_sector_strikes_with_no_more_than_its_share_of_both_armies():
    battle = Second(host(3_000), host(1_000))
    ours, theirs = battle.first_blow(), battle.first_blow("defenders")
    # 7.5% of 12,000 men, who fell 14% of their number, and three quarters of that on a 1: 94.5.
    assert (ours.men, ours.waiting, theirs.men, theirs.waiting) == (900, 2_100, 900, 100)
    assert ours.losses == theirs.losses == 94


def test_only_half_of_them_can_turn_from_the_enemy_before_them():
    battle = Second(host(plan=Plan(targets={"left": ("centre",)})), host())
    assert [blow.men for blow in battle.of("SectorStruck", "attackers")[:3]] == [450, 225, 450]


@pytest.mark.parametrize(("lost_sector", "tests"), [("sector", 0), ("slot", 1)])
def test_a_front_that_its_reserve_replaces_does_not_shake_the_army(lost_sector, tests):
    strong = host(slots=("centre",), has={"offence": 30})
    battle = Second(strong, host(slots=SLOTS), {"break": 100}, rounds=2, lost_sector=lost_sector)
    assert [each.slot for each in battle.of("SectorTested") if each.broke] == ["centre"]
    assert len(battle.of("MoraleTested")) == tests


@pytest.mark.parametrize(
    ("ours", "theirs", "edge"),
    [("militia", "cavalry", 4), ("heavy infantry", "cavalry", 2), ("cavalry", "militia", -4)],
)
def test_a_troop_type_has_twice_the_edge_over_its_prey(ours, theirs, edge):
    assert Second(host(kind=ours), host(kind=theirs)).first_blow().hit == edge * 1e6


@pytest.mark.parametrize(
    ("dice", "theirs", "reason", "loser"),
    [
        ({}, {}, "nobody gave way", None),
        ({"defenders/morale/1": 99}, {}, "gave way", "defenders"),
        ({"morale/1": 99}, {}, "both gave way", None),
        ({"morale/1": 99, "attackers/morale/2": 99}, {}, "failed worse", "attackers"),
        ({"morale/1": 99, "defenders/centre": 2}, {}, "lost more", "attackers"),
        ({}, {"men": 10}, "no sector left", "defenders"),
    ],
)
def test_the_result_says_what_decided_it(dice, theirs, reason, loser):
    result = Second(host(), host(**theirs), dice).result
    assert (result.reason, result.loser) == (reason, loser)


def test_the_reason_and_the_losses_are_told_but_not_in_the_first_edition(peace):
    peace("unit set Axes men=10")
    assert fight(peace).told("FieldDecided") == [
        "Test ended in a disaster for the defenders, in round 1. The defenders had no sector left "
        "standing. The attackers lost 1 of 20,000 men. The defenders lost 10 of 10 men."
    ]
    peace.rule("edition", 1)
    (decided,) = fight(peace).of("FieldDecided")
    assert (decided.reason, decided.lost, decided.fielded) == (None, None, None)


def test_each_side_reads_its_own_deployment_without_the_gms_modifiers(peace):
    peace("ruling modifier army=Host morale=7")
    peace("battle fight Test --attacker Pikes --defender Axes --system last-war")
    campaign = peace.campaign
    (battle,) = campaign.battles(campaign.viewer("Valdor"))

    def deployments(faction):
        frames = campaign.battle_replay(battle.id, campaign.viewer(faction)).frames
        return [frame.text for frame in frames if "drew up" in frame.text]

    assert deployments("Valdor") == [
        "The attackers drew up, balanced: centre 6,667 light infantry; "
        "left 6,666 light infantry; right 6,667 light infantry."
    ]
    assert [text.split(",")[0] for text in deployments("Karsk")] == ["The defenders drew up"]


@pytest.mark.parametrize(
    ("skill", "offence", "morale"),
    [(15, 5 + 5 * 0.27, 0), (7, 5 - 3 * 0.27, 0), (5, 5 - 5 * 0.27 - 2 * 2, -2)],
)
def test_skill_counts_and_below_seven_troops_are_raw(peace, skill, offence, morale):
    peace(f"unit set Pikes skill={skill} morale=5")
    assert (values(peace)["offence"], values(peace)["morale"]) == pytest.approx((offence, morale))


@pytest.mark.parametrize(("region", "defence"), [("Ford", 6 + 1), ("Moor", 6)])
def test_militia_fights_better_in_its_own_land(peace, region, defence):
    peace("unit set Pikes type=militia")
    peace.put("Horde", region)
    assert values(peace)["defence"] == defence


def test_a_handful_that_joins_an_army_waits_in_reserve(peace):
    peace.enlist("Host", "Bows", 100, "archers")
    slots = fight(peace, ["Pikes", "Bows"]).host("attackers").slots
    assert [(slot.name, slot.troops) for slot in slots] == [
        *((sector, "light infantry") for sector in SLOTS[:3]),
        ("centre reserve", "archers"),
    ]


def test_six_types_all_find_a_slot_however_unequal(peace):
    kinds = ("militia", "archers", "cavalry", "firearms", "heavy infantry")
    for kind in kinds:
        peace.enlist("Host", kind, 100, kind)
    assert fight(peace, ["Pikes", *kinds]).host("attackers").sitting_out == 0


def test_a_plans_head_counts_are_drawn_from_every_unit_of_the_type():
    slots = dict.fromkeys(SLOTS[:3], "archers")
    found = posted(
        Plan(slots=slots, men={"centre": 3_000}), slots, {"archers": {1: 3_000, 2: 1_000}}
    )
    wing = {1: 375, 2: 125}
    assert found == {"centre": {1: 2_250, 2: 750}, "left": wing, "right": wing}


@pytest.mark.parametrize(("edition", "race", "offence"), [(2, "Orc", 8), (2, "", 6), (1, "orc", 6)])
def test_a_regiments_own_race_counts_in_place_of_its_states(peace, edition, race, offence):
    peace.rule("edition", edition)
    peace.rule("races", "human: offence 1; orc: offence 3")
    peace(f"unit sheet Pikes race={race} --system last-war")
    assert values(peace)["offence"] == offence


def test_an_army_marches_at_the_pace_of_its_slowest_race(peace):
    peace.rule("races", "dwarf: movement -1")
    peace.enlist("Host", "Miners")
    assert peace.check("move Host: Ford > Moor > Keep").ok
    peace("unit sheet Miners race=dwarf --system last-war")
    assert "moves 2 in a turn" in peace.faults("move Host: Ford > Moor > Keep")
