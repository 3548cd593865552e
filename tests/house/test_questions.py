"""Getting the book back, trying one out, and listing its rules."""

import re

import pytest

from ledger.errors import Refused
from ledger.rules.house.drafting import examples
from ledger.rules.house.vocabulary import vocabulary_of
from tests.docs.pages import ROOT, blocks, text_of
from tests.house.books import CAMP, WORKED, rule

OPEN = rule("men += 1", name="Volunteers", seen_by="everyone")


def test_the_book_comes_back_as_it_was_typed(company):
    assert "No house book" in company.is_refused("rule export")
    typed = "\n# Città\tof  ours \n\t[fields.unit.pride]   # no line break follows"
    entry = company.imports(typed)["entry"]
    company("advance --months 1")
    company.imports(WORKED)
    assert company.reads("rule export") == WORKED
    assert company.reads("rule export --at", entry) == typed
    with company.open() as campaign:
        found = campaign.house_book("1203-11-30")
        assert (found.book, found.entry, found.date) == (typed, entry, "1203-11-01")
        assert campaign.house_book(entry - 1) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_the_same_book(company, tmp_path, encoding):
    typed = WORKED.replace("went hungry", "a été affamée")
    (path := tmp_path / "windows.toml").write_bytes(typed.replace("\n", "\r\n").encode(encoding))
    company("rule import", path)
    assert company.reads("rule export") == typed


def test_a_book_copied_from_a_forum_is_read_and_curled_quotes_are_named(company):
    company.imports("```toml\n" + WORKED.replace(" = ", "\xa0=\xa0") + "```\n")
    company("advance --months 1")
    assert company.value("Valdor", "grain") == 4
    curled = company.file(WORKED.replace('"Hunger"', "“Hunger”"))
    assert re.search("Line 20: .* straight quotes", company.is_refused("rule import", curled))


def test_a_check_gives_the_worked_values_rule_by_rule_and_writes_nothing(company):
    before = company("verify")["entries"]
    check = company("rule check --months 4", company.file(WORKED))
    assert [(each["rule"], each["field"], each["change"]) for each in check["effects"]] == [
        ("Rations", "grain", 1 - 10),
        ("Rations", "supplies", -2 - 2),
        ("Hunger", "morale", -3),
        ("Winter", "men", 378 + 237 - 400 - 250),
    ]
    assert (check["until"], company("verify")["entries"]) == ("1204-03-01", before)


def test_a_check_names_each_fault_with_its_line(company):
    faulty = WORKED.replace("supplies = 0", "suplies = 0").replace("men -= 2%", "attack -= 1")
    outcome = company.tries("rule check", company.file(faulty))
    assert (outcome.code, re.findall(r"Line (\d+)", outcome.out)) == (1, ["23", "32"])
    with company.open() as campaign:
        own = [(it.of, it.name) for it in campaign.check_book(faulty).names if it.is_the_books]
    assert own == [("unit", "supplies"), ("faction", "grain")]


def test_a_correction_and_a_forecast_give_the_lines_too(company):
    entry, faulty = company.imports(WORKED)["entry"], company.file(WORKED.replace("2%", "2% +"))
    assert "Line 32" in company.is_refused("correct", entry, "--book", faulty)
    assert "Line 32" in company.is_refused("correct", entry, "--insert", f"rule import '{faulty}'")
    assert "Line 32" in company.is_refused("forecast --with", f"rule import '{faulty}'")


def test_a_check_says_what_it_cannot_foresee_and_what_would_end(worked):
    book = (
        CAMP.replace("supplies", "morale")
        + rule("roll Camp", name="Life")
        + rule("morale += 1", name="Glory", every="battle")
        + rule("men -= 1 / wounded", name="Sum")
    )
    said = worked.reads("rule check", worked.file(book))
    assert "The values of unit.supplies and faction.grain would end." in said
    assert "Life: It changes no value on average dice." in said
    assert "Glory: It waits for a battle." in said
    assert "Sum would skip 1 / wounded on 1203-12-01" in said


def test_only_the_gm_has_the_text_and_the_secret_rules(company):
    company.imports(WORKED + OPEN)
    assert [each["name"] for each in company("rule list hungry")["book_rules"]] == ["Hunger"]
    assert "Winter (secret): Every month, for each unit" in company.reads("rule list")
    assert [each["name"] for each in company("rule show --public")["rules"]] == ["Volunteers"]
    with company.open() as campaign:
        valdor = campaign.viewer("Valdor")
        assert [each.name for each in campaign.book_rules(valdor)] == ["Volunteers"]
        with pytest.raises(Refused, match="Only the GM"):
            campaign.ask(campaign.questions()["rule export"](), viewer=valdor)


@pytest.mark.parametrize("name", examples())
def test_every_example_is_sound(company, name):
    book = company.file(company.reads("rule export --example", name))
    assert company("rule check", book)["faults"] == []


def test_the_manual_plays_the_example_that_is_shipped_and_has_every_name():
    shown = {name: text for _, name, text in blocks(ROOT / "docs" / "gm" / "house-book.md")}
    assert shown["company.toml"] == examples()["company"]
    lines = text_of("gm/house-book.md").splitlines()
    for noun, terms in vocabulary_of([]).items():
        (row,) = (it for it in lines if it.startswith(f"| {noun or 'a rule that runs once'} |"))
        settable, *others = (re.findall(r"\w+", cell) for cell in row.split("|")[2:])
        assert set(settable) == {name for name, term in terms.items() if term.bounds}
        assert {*settable, *(name for cell in others for name in cell)} == set(terms)
