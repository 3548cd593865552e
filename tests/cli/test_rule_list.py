"""`rule list`."""


def names(gm, flags):
    return [rule["name"] for rule in gm(f"rule list {flags}")["rules"]]


def test_it_is_grouped_by_game_and_fits_a_pipe(gm):
    lines = gm.reads("rule list").splitlines()
    assert max(map(len, lines)) <= 100
    games = [line for line in lines if line and not line.startswith((" ", "("))]
    assert sorted(games) == ["chronicle", "core", "empire", "gurps", "last-war", "mahar"]
    assert [
        name for name in names(gm, "") if not any(line.startswith(f"  {name} = ") for line in lines)
    ] == []


def test_it_filters_by_words_by_game_and_by_change(gm):
    assert "cavalry-march" in names(gm, "MARCH cavalry")
    assert "march" not in names(gm, "MARCH cavalry")
    assert {rule["game"] for rule in gm("rule list --game 'Last War'")["rules"]} == {"last-war"}
    gm("rule set wage 7")
    assert names(gm, "--changed") == ["edition", "wage"]
    assert "wage = 7, in place of 100" in gm.reads("rule list --changed")
    assert "No setting matches" in gm.reads("rule list zebra")
    assert 'Did you mean "gurps"' in gm.is_refused("rule list --game gurp")
