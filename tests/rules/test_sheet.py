import pytest


def test_the_sheet_of_five_hundred_pikemen(valdor):
    valdor.has("Pikes", class_=100, quantity=5, attack=12, defence=9, resistance=3)
    valdor.has("Pikes", movement=4.75, speed=2, morale=6, condition=1, upkeep=600_000)


@pytest.mark.parametrize(
    ("men", "unit_class", "quantity"),
    [(10, 10, 1), (99, 10, 9), (100, 100, 1), (999, 100, 9), (1000, 1000, 1), (10000, 1000, 10)],
)
def test_class_and_quantity_follow_the_fit_men(valdor, men, unit_class, quantity):
    valdor(f"unit raise New --faction Valdor --men {men} --skill 10")
    valdor.has("New", class_=unit_class, quantity=quantity)


@pytest.mark.parametrize(
    ("bonus", "price", "upkeep", "speed"),
    [(1, 200_000, 140_000, 3), (2, 400_000, 160_000, 4), (3, 1_000_000, 220_000, 5)],
)
def test_mounts_cost_money_and_give_speed(valdor, bonus, price, upkeep, speed):
    valdor(f"unit raise Riders --faction Valdor --men 100 --skill 12 --mount {bonus}")
    valdor.has("Riders", upkeep=upkeep, speed=speed)
    assert valdor.treasury() == 100_000_000 - price


@pytest.mark.parametrize(
    ("troop_type", "attack"),
    [("archers", 6), ("Horse Archers", 6), ("firearms", 6), ("cavalry", 11)],
)
def test_missile_units_attack_at_five_less(valdor, troop_type, attack):
    valdor("unit raise New --faction Valdor --men 100 --skill 12 --weapon 1 --type", troop_type)
    valdor.has("New", attack=attack, type=troop_type.lower())


def test_condition_scales_only_positive_modifiers(valdor):
    valdor("unit set Pikes weapon=-2 defence=2 condition=0.5")
    valdor.has("Pikes", attack=8, defence=10, resistance=3)


def test_morale_starts_at_no_more_than_ten_and_odd_values_only_warn(valdor):
    answer = valdor("unit raise Heroes --faction Valdor --men 10 --skill 24")
    valdor.has("Heroes", morale=10)
    assert answer["warnings"] == ["Heroes has Skill 24, beyond the usual range of 3 to 18."]


def test_a_house_rule_adds_a_troop_type(valdor):
    command = "unit raise Tuskers --faction Valdor --men 10 --skill 10 --type elephants"
    assert "extra-types" in valdor.is_refused(command)
    valdor('rule set extra-types "Elephants, chariots"')
    valdor(command)
    valdor.has("Tuskers", type="Elephants")


def test_a_ruling_sets_any_stored_value_and_points_derived_ones_to_their_source(valdor):
    valdor("faction add Karsk")
    valdor("unit set Pikes men=321 wounded=4 morale=2.5 armour=5 kit-price=7 faction=Karsk")
    valdor.has("Pikes", men=321, wounded=4, morale=2.5, resistance=5, kit_price=7, faction="Karsk")
    assert "strength or weapon" in valdor.is_refused("unit set Pikes attack=15")
    assert "at most 10" in valdor.is_refused("unit set Pikes morale=11")


def test_the_rule_list_marks_our_own_defaults(gm):
    rules = {rule["name"]: rule for rule in gm("rule list")["rules"]}
    assert rules["bounty"]["ours"]
    assert rules["garrison"]["ours"]
    assert not rules["wage"]["ours"]
