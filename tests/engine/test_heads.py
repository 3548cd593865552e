import pytest


def test_undo_and_redo_walk_back_and_forth(valdor):
    worlds = [valdor.world()]
    for command in ("advance --months 2", "unit recruit Pikes --men 5", "rewind 1203-02-10"):
        valdor(command)
        worlds.append(valdor.world())
    for expected in reversed(worlds[:-1]):
        valdor("undo")
        assert valdor.world() == expected
    for expected in worlds[1:]:
        valdor("redo")
        assert valdor.world() == expected
    assert "nothing to redo" in valdor.is_refused("redo")


def test_a_new_command_clears_redo_but_a_tag_does_not(valdor):
    valdor.play("advance --months 1 \n undo \n tag here \n redo \n undo \n advance --days 1")
    valdor.is_refused("redo")


def test_the_start_cannot_be_undone(gm):
    assert "nothing to undo" in gm.is_refused("undo")


def test_a_date_means_the_end_of_that_day(valdor):
    valdor.play("advance --days 4 \n unit recruit Pikes --men 5 \n advance --months 3")
    men = [valdor.unit("Pikes", "--at", f"1203-01-0{day}")["men"] for day in (4, 5, 6)]
    assert men == [500, 505, 505]
    assert valdor.treasury("Valdor", "--at", "1203-01-31") == 100_000_000 - 1_500
    assert valdor("status --at 1203-02-14")["date"] == "1203-02-14"


def test_an_entry_is_read_on_its_own_line(valdor):
    entry = valdor("unit recruit Pikes --men 5")["entry"]
    valdor.play("undo \n unit recruit Pikes --men 70")
    assert valdor.unit("Pikes", "--at", entry)["men"] == 505
    valdor("rewind", entry)
    valdor.has("Pikes", men=505)


def test_a_rewind_into_an_advance_copies_its_events_and_runs_no_rule(valdor, monkeypatch):
    valdor("advance --years 1")
    monkeypatch.setattr("ledger.rules.rulebook.play", None)
    valdor("rewind 1203-03-15")
    assert valdor.date() == "1203-03-15"
    assert valdor.treasury() == 100_000_000 - 2 * 600_000
    assert valdor("log")["entries"][-2]["command"] == "advance --to 1203-03-15"


def test_a_tag_keeps_its_place_inside_an_advance(valdor):
    valdor.play("advance --years 1 \n tag Ides --at 1203-03-15 \n rewind 3")
    assert valdor("status --at ides")["date"] == "1203-03-15"


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        ("1203-01-02", "has not come yet"),
        ("1202-12-31", "before the campaign began"),
        ("1203-02-30", "has 28 days"),
        ("99", "no entry 99"),
        ("0", "no entry 0"),
        ("9" * 25, "no entry"),
        ("mian", 'Did you mean "main"'),
        ("nowhere@3", "no timeline"),
    ],
)
def test_an_unknown_point_is_refused_with_the_cause(valdor, point, cause):
    assert cause in valdor.is_refused("status --at", point)
    assert cause in valdor.is_refused("rewind", point)


@pytest.mark.parametrize(
    "name", ["12", "1203-01-01", "5 May 1203", "a@b", "MAIN", "taken", "a\x1bb", ""]
)
def test_tags_and_timelines_share_names_that_look_like_nothing_else(valdor, name):
    valdor("tag Taken")
    valdor.is_refused("tag", name)
    valdor.is_refused("timeline fork", name)


def test_a_fork_copies_no_history_and_leaves_main_alone(valdor):
    valdor("advance --years 2")
    events = valdor("verify")["events"]
    valdor("timeline fork peace")
    assert valdor("verify")["events"] == events
    valdor("--timeline peace unit disband Pikes")
    assert len(valdor("status")["units"]) == 1
    assert valdor("status --at peace")["units"] == []
    assert "peace" in valdor.reads("--timeline PEACE rule list").splitlines()[0]


def test_a_switch_lasts_and_each_timeline_has_its_own_undo(valdor):
    valdor.play("timeline fork peace --at 2 \n timeline switch peace")
    assert valdor("status")["timeline"] == "peace"
    valdor.is_refused("undo")
    assert "on the timeline peace" in valdor.reads("advance --days 1")
    valdor("--timeline main undo")
    assert valdor.date() == "1203-01-02"


def test_timelines_form_a_tree(valdor):
    valdor.play("timeline fork a \n --timeline a timeline fork b \n timeline fork c --at 2")
    lines = [line.partition(":")[0] for line in valdor.reads("timeline list").splitlines()]
    assert lines == ["* main", "  `-- a", "      `-- b", "  `-- c"]


def test_every_line_left_behind_is_listed_and_can_be_returned_to(valdor):
    worlds = {}
    for command, leaving in [
        ("unit recruit Pikes --men 1", "undo"),
        ("advance --months 2", "rewind 1203-01-20"),
        ("unit recruit Pikes --men 3", "correct 3 men=50"),
    ]:
        valdor(command)
        worlds[leaving.split()[0]] = valdor.world()
        valdor(leaving)
    left = valdor("timeline list")["left_behind"]
    assert [line["left_by"] for line in left] == list(worlds)
    for line in left:
        valdor("rewind", line["head"])
        assert valdor.world() == worlds[line["left_by"]]


def test_diff_says_what_differs_by_how_much_and_where_the_lines_part(besieging):
    fork = besieging("timeline fork other")["head"]
    ours = besieging("battle record Sally --loss Pikes=200")["entry"]
    besieging.play("""
        --timeline other faction debit Karsk 5
        --timeline other region set Keep owner=Valdor
        --timeline other unit raise Watch --faction Karsk --men 30 --skill 10
    """)
    diff = besieging("diff main other")
    assert (diff["parted_after"], diff["a"]["first_own_entry"]) == (fork, ours)
    units = {unit["name"]: unit for unit in diff["units"]}
    assert units["Pikes"]["changes"]["men"] == [9_800, 10_000]
    assert (units["Watch"]["only_in"], units["Watch"]["by"]) == ("b", {"men": 30, "upkeep": 30_000})
    assert "Bows" not in units
    assert diff["factions"][1]["by"]["treasury"] == -5
    assert diff["regions"][0]["changes"]["owner"] == ["Karsk", "Valdor"]
    assert besieging(f"diff main@{fork} other@{fork}")["units"] == []
