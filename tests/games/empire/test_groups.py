"""Two bases of 3 cm in line are 6 cm wide, so centres 12 cm apart leave a gap of 2 UD."""

import pytest


def placed(*places):
    units = ("Hussars", "Lancers", "Dragoons")[: len(places)]
    flags = (f"--place {unit}={at}" for unit, at in zip(units, places, strict=True) if at)
    return " ".join([*units, *flags])


@pytest.mark.parametrize(
    "line",
    [
        placed("0,0,0", "12,0,0"),
        placed("0,0,0", "6.5,0,0"),
        placed("0,0,358", "9,0,3"),
        placed("0,0,0", "24,0,0", "12,0,0"),
        placed("0,0,0", "24,0,0", None),
        placed("0,0,0", "0,9,30") + " --column Hussars --column Lancers --road",
    ],
)
def test_a_chain_of_units_that_face_one_way_is_a_group(corps, line):
    assert corps.faults(line) == ""


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Hussars", "several units"),
        ("Hussars Uhlans", "different factions"),
        (placed("0,0,0", "12.1,0,0"), "misses Lancers"),
        (placed("0,0,0", "6.4,0,0"), "0.5 cm apart"),
        (placed("0,0,0", "9,0,6"), "differ by 6°"),
        (placed("0,0,0", "9,0,4", "18,0,8"), "Hussars and Dragoons differ by 8°"),
        (placed("0,0,0", "9,0,30") + " --road", "differ by 30°"),
        (placed("0,0,0", "0,9,30") + " --column Hussars --column Lancers", "differ by 30°"),
        ("Hussars Lancers --column Lancers", "all in line or all in column"),
        ("Hussars Lancers --disordered Lancers", "move alone: Lancers"),
    ],
)
def test_each_broken_rule_is_named(corps, line, fault):
    assert fault in corps.faults(line)


def test_wider_bases_mix_with_narrow_ones_and_a_ud_stays_three_centimetres(corps):
    corps.sheet("Lancers", "frontage=4")
    assert corps.faults(placed("0,0,0", "13,0,0")) == ""
    assert "misses Lancers" in corps.faults(placed("0,0,0", "13.1,0,0"))


@pytest.mark.parametrize(
    ("one", "other", "fault"),
    [
        ("cavalry", "infantry", "Infantry and cavalry never share a group."),
        ("cavalry", "foot artillery", "Foot artillery joins only infantry."),
        ("cavalry", "horse artillery", ""),
        ("infantry", "foot artillery", ""),
        ("infantry", "horse artillery", ""),
    ],
)
def test_which_arms_go_together(corps, one, other, fault):
    corps.sheet("Hussars", f'"arm={one}"')
    corps.sheet("Lancers", f'"arm={other}"')
    assert corps.faults("Hussars Lancers") == fault


@pytest.mark.parametrize(
    ("arm", "both", "allowed"),
    [("infantry", "yes", True), ("infantry", "no", False), ("cavalry", "yes", False)],
)
def test_only_infantry_all_in_mixed_order_may_mix_formations(corps, arm, both, allowed):
    corps.sheet("Hussars", f"arm={arm} mixed-order=yes")
    corps.sheet("Lancers", f"arm={arm} mixed-order={both}")
    assert (corps.faults("Hussars Lancers --column Lancers") == "") == allowed


def test_several_faults_are_all_named(corps):
    corps.sheet("Lancers", "division=Reserve arm=infantry")
    faults = corps.faults("Hussars Lancers --disordered Hussars")
    assert [each in faults for each in ("one division", "never share", "move alone")] == [True] * 3


def test_on_the_table_units_keep_their_distance_and_groups_are_checked_where_they_stand(corps):
    corps.begin()
    corps.play("empire place Hussars 0,0,0 \n empire place Lancers 12,0,0")
    assert "0.5 cm apart" in corps.is_refused("empire place Uhlans 0,3.4,180")
    corps("empire place Uhlans 0,3.5,180")
    assert corps.faults("Hussars Lancers") == ""
    corps("empire place Lancers 13,0,0")
    assert "misses Lancers" in corps.faults("Hussars Lancers")


def test_artillery_shares_its_groups_formation(corps):
    corps.sheet("Lancers", '"arm=horse artillery"')
    assert "all in line or all in column" in corps.faults("Hussars Lancers --column Hussars")
    assert not corps.faults("Hussars Lancers --column Hussars --column Lancers")
