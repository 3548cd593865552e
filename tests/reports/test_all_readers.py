"""`report --all`, and publishing."""

from pathlib import Path

import pytest

from ledger import Campaign, commands
from ledger.models import Coverage
from scripts.benchmark.wars import usual_war

FILES = ["gm.md", "ilmar.md", "karsk.md", "public.md", "valdor.md"]
ASKED = "report --all --turn 1203 --output news"


def written(folder="news"):
    return {
        path.name: path.read_text(encoding="utf-8")
        for path in sorted(Path(folder).iterdir())
        if path.suffix != ".png"
    }


@pytest.fixture
def resolved(war):
    war.turn(Valdor="move Host: Ford > Moor|plunder Host")
    return war


def test_each_file_is_its_readers_own_report(resolved):
    listed = resolved(ASKED)["reports"]
    assert [(each["reader"], Path(each["path"]).name) for each in listed[:3]] == [
        ("the GM", "gm.md"),
        ("the public", "public.md"),
        ("Valdor", "valdor.md"),
    ]
    readers = ("", "--faction Ilmar", "--faction Karsk", "--public", "--faction Valdor")
    alone = [resolved.reads(f"report --turn 1203 {reader}") for reader in readers]
    assert written() == dict(zip(FILES, alone, strict=True))


def test_one_tag_gives_them_all_again_after_a_correction(resolved):
    entry = resolved(f"{ASKED} --publish year-one --why 'Posted on the forum'")["entry"]
    assert "Posted on the forum" in resolved.reads(f"entry {entry}")
    resolved(f"correct {resolved.events('FactionAdded')[1]['entry']} treasury=5")
    resolved("report --all --at year-one --output again")
    assert written("again") == written()
    assert resolved.reads("report --at year-one --faction Karsk") == written()["karsk.md"]
    assert resolved.reads("report --turn 1203 --faction Karsk") != written()["karsk.md"]


def test_a_dry_run_writes_neither_tag_nor_file(resolved):
    answer = resolved(f"{ASKED} --publish year-one --dry-run")
    assert (answer["entry"], answer["dry_run"], len(answer["reports"])) == (None, True, 5)
    assert not Path("news").exists()
    resolved.is_refused("report --at year-one")


def test_a_repeated_key_tags_once_and_finishes_the_files(resolved):
    first, files = resolved(f"{ASKED} --publish year-one --key k"), written()
    Path("news/karsk.md").unlink()
    resolved("advance --months 1")
    again = resolved(f"{ASKED} --publish year-one --key k")
    assert (again["entry"], again["repeated"], written()) == (first["entry"], True, files)
    assert "another command" in resolved.is_refused("report --publish other --key k")


def test_one_file_in_the_way_refuses_them_all(resolved):
    Path("news").mkdir()
    Path("news/karsk.md").write_text("mine", encoding="utf-8")
    for more in ("", "--publish year-one"):
        assert "exists already" in resolved.is_refused(f"{ASKED} {more}")
    assert written() == {"karsk.md": "mine"}


def test_wrong_flags_are_refused_with_the_way_out(resolved):
    Path("file").touch()
    for flags, cause in [
        ("--all", "Add --output FOLDER"),
        ("--all --output file", "needs a folder"),
        ("--all --output news --public", "Leave out --faction and --public"),
        ("--all --output news --turn 1300 --publish late", "nothing of the turn of 1300"),
        ("--all --output news --publish 12", "12"),
        ("--why because", "Add --publish TAG"),
    ]:
        assert cause in resolved.is_refused(f"report {flags}")
    assert not Path("news").exists()


def test_no_factions_name_takes_anothers_file_or_leaves_the_folder(gm):
    names = ["GM", "Public", "../up", "up", "con", "???", "!!!", "Łódź", "x" * 200]
    with gm.open() as campaign:
        for name in names:
            campaign.execute(commands.AddFaction(name=name))
    listed = gm("report --all --output news --format html")["reports"]
    assert [each["reader"] for each in listed] == ["the GM", "the public", *names]
    assert {Path(each["path"]).parent for each in listed} == {Path("news")}
    assert len(written()) == len(names) + 2
    assert "For the public" in written()["public.html"]
    assert "con.html" not in written()


def test_no_report_changes_for_passing_over_the_paydays_of_others(tmp_path, monkeypatch):
    def every_event(engine, span, viewer):
        return engine.reader.up_to(span.end, span.after.position if span.after else 0)

    usual_war(tmp_path / "war.db", each=2, years=1)
    with Campaign.open(tmp_path / "war.db") as campaign:
        spans = Coverage(turn=1200), Coverage(since="1200-06-15")
        quick = list(map(campaign.all_reports, spans))
        monkeypatch.setattr("ledger.stories.notes._bearing_on", every_event)
        assert quick == list(map(campaign.all_reports, spans))
    assert all("Wages" in reports["f0"].text for reports in quick)
