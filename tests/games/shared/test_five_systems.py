SYSTEMS = ("gurps", "last-war", "chronicle", "mahar", "empire")


def test_one_unit_fights_in_every_system_and_a_correction_runs_through_them_all(gm):
    gm.play("faction add Valdor \n faction add Karsk")
    raised = gm(
        "unit raise Pikes --faction Valdor --men 5000 --skill 15 --weapon 4 --armour 4 --free"
    )
    for system in SYSTEMS:
        gm(f"unit raise {system}-foe --faction Karsk --men 500 --skill 9 --free")
        gm(f"battle fight {system}-day --system {system} --attacker Pikes --defender {system}-foe")

    def men_through_the_battles():
        """Each battle takes the unit as the last one left it."""
        men = [gm("battle show gurps-day")["units"][0]["men_before"]]
        for system in SYSTEMS:
            story = gm(f"battle show {system}-day")
            (toll,) = (each for each in story["units"] if each["unit"] == "Pikes")
            assert (story["system"], story["winner"], toll["men_before"]) == (
                system,
                "Valdor",
                men[-1],
            )
            men.append(men[-1] - toll["losses"])
        gm.has("Pikes", men=men[-1])
        return men

    assert men_through_the_battles()[0] == 5000
    gm(f"correct {raised['entry']} men=6000")
    assert men_through_the_battles()[0] == 6000
    assert gm("why Pikes chronicle.wear")["value"] == 1
    assert gm("verify")["ok"]
