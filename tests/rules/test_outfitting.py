import pytest


@pytest.fixture
def host(valdor):
    valdor.play("""
        unit raise Bows --faction Valdor --men 100 --skill 10 --kit-price 50 --free
        unit raise Guard --faction Valdor --men 700 --skill 10 --kit-price 10 --free
        region add Vale --owner Valdor
        army form Host --faction Valdor --region Vale --unit Pikes --unit Bows
    """)
    return valdor


def spent(gm):
    return 100_000_000 - gm.treasury()


@pytest.mark.parametrize(
    ("flags", "cost", "values"),
    [
        ("--weapon 3", 500 * 300, {"weapon": 3, "condition": 1}),
        ("--armour 5 --kit-price 800", 500 * 800, {"resistance": 5, "kit_price": 800}),
        ("--mount 1", 500 * 2_000, {"mount": 1, "condition": 0.5}),
        ("--mount 2 --defence 1", 500 * 4_300, {"mount": 2, "defence_modifier": 1}),
        ("--mount 3 --weapon 4 --free", 0, {"mount": 3, "condition": 1}),
    ],
)
def test_equipment_is_bought_for_the_whole_roll(valdor, flags, cost, values):
    valdor.play(f"unit set Pikes men=400 wounded=100 condition=0.5 \n unit equip Pikes {flags}")
    valdor.has("Pikes", **values)
    assert spent(valdor) == cost


def test_equipment_that_cannot_be_afforded_or_is_not_named_is_refused(valdor):
    valdor("faction set Valdor treasury=149999")
    assert "150,000" in valdor.is_refused("unit equip Pikes --weapon 3")
    valdor.is_refused("unit equip Pikes")


def test_an_army_or_a_faction_is_repaired_in_one_entry(host):
    for unit in ("Pikes", "Bows", "Guard"):
        host(f"unit set {unit} condition=0.5")
    host("unit repair --army Host")
    assert spent(host) == 250 * 300 + 50 * 50
    host.play("undo \n unit repair --faction Valdor")
    assert spent(host) == 250 * 300 + 50 * 50 + 350 * 10
    assert host.tries("unit repair Pikes --army Host").code == 2


def test_units_are_filled_up_and_none_is_cut_down(host):
    host("unit recruit --faction Valdor --up-to 600")
    assert [unit["men"] for unit in host("status")["units"]] == [600, 600, 700]
    assert spent(host) == 100 * 300 + 500 * 50
    host("faction set Valdor treasury=3499")
    assert "3,500" in host.is_refused("unit recruit --army Host --men 10")


@pytest.mark.parametrize("whose", ["faction set Valdor", "unit set Pikes"])
def test_those_off_the_payroll_draw_no_wage_and_never_desert(valdor, whose):
    valdor.play(f"faction set Valdor treasury=7 \n {whose} payroll=no")
    valdor("advance --years 1 --stop-on-shortfall")
    valdor.has("Pikes", men=500, morale=6, upkeep=0, payroll=False)
    assert (valdor.date(), valdor.treasury()) == ("1204-01-01", 7)
    valdor.play(f"{whose} payroll=yes \n advance --months 1")
    valdor.has("Pikes", men=400)


def test_a_unit_stays_off_the_payroll_through_a_split_and_a_roster(valdor, new_location):
    valdor.play("""
        unit set Pikes payroll=no
        unit split Pikes --men 100 --name Few
        export roster.csv
    """)
    assert [step["after"] for step in valdor("why Few payroll")["steps"]] == [False]
    valdor.location = new_location()
    valdor.play("init --start 1203-01-01 \n import roster.csv")
    assert [unit["payroll"] for unit in valdor("status")["units"]] == [False, False]


@pytest.mark.parametrize("skill", ["sword", "Espada Longa", "lancia", "épée", "Guns (Musket)"])
def test_any_weapon_skill_trains(valdor, skill):
    valdor("character add Master --faction Valdor --skill leadership=50 --skill", f"{skill}=13")
    valdor.play("unit train Pikes --trainer Master \n advance --months 3")
    valdor.has("Pikes", skill=13)


def test_riding_raises_skill_only_when_it_is_named(valdor):
    valdor.play("""
        unit set Pikes mount=1
        character add Groom --faction Valdor --skill leadership=50 --skill Riding=14
    """)
    assert "can only drill" in valdor.tries("unit train Pikes --trainer Groom").err
    valdor.play("unit train Pikes --trainer Groom --teach riding \n advance --months 3")
    valdor.has("Pikes", skill=14, drill=0)
    assert "has none" in valdor.is_refused("unit train Pikes --trainer Groom --teach cooking")
