"""Run files, scenarios and order sheets bear the same encodings and line ends as tables."""

from pathlib import Path

import pytest

from ledger.files.text import read_text
from tests.files.saving import SAVINGS, saved

RUN = """# Ação
faction add Bragança --treasury 5
"""
SCENARIO = """[[region]]
name = "Évora"
owner = "Bragança"

[[unit]]
name = "Lanças"
faction = "Bragança"
men = 100
skill = 10

[[army]]
name = "Exército"
faction = "Bragança"
region = "Évora"
units = ["Lanças"]
"""
SHEET = "faction: Bragança\nturn: 1203\n1. defend Exército\n"


@pytest.mark.parametrize(("encoding", "line_end"), SAVINGS)
def test_each_kind_of_text_file(gm, encoding, line_end):
    for command, name, text in (
        ("run", "play.txt", RUN),
        ("import", "start.toml", SCENARIO),
        ("orders check", "sheet.txt", SHEET),
        ("orders submit", "sheet.txt", SHEET),
    ):
        gm(command, saved(text.replace("\n", line_end).encode(encoding), name))
    assert gm.treasury("Bragança") == 5
    assert gm("army show Exército")["region"] == "Évora"
    assert gm("turn status")["submitted"] == ["Bragança"]


# Short texts with many signs, which a detector that goes by statistics gets wrong.
WESTERN = [
    '[[faction]]\nname = "€5"\n',
    ". ~ ~ # # ^\n= = . . ~ ~\nInês: A1\n",
    "Unità|Fazione|Uomini|Abilità\nÀÉÎÕÜ|ÀÉÎÕÜ|894|12\n",
    "# ----------------------------\nfaction add '1ª Legião'\n",
    "status\n" * 50_000 + "faction add Évora\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["", "\x1a"], ids=["plain", "ctrl-z"])
def test_a_few_accents_are_read_as_typed_wherever_they_stand(encoding, end):
    for text in WESTERN:
        assert read_text(Path(saved((text + end).encode(encoding)))) == text


@pytest.mark.parametrize("name", ["Дружина", "龍", "🐉🐉", "Ἀθῆναι", "Łódź"])
def test_utf8_is_never_taken_for_another_encoding(name):
    for text in (name, f"# coding: cp1252\n{name}\n", f"OTTO,{name}\n"):
        assert read_text(Path(saved(text))) == text


def test_any_line_end_is_one_newline():
    assert read_text(Path(saved("a\r\nb\r\r\nc\r\rd\n"))) == "a\nb\nc\n\nd\n"
    assert read_text(Path(saved("\r" * 10**6))) == "\n" * 10**6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_that_an_editor_saved_again_is_restored(valdor, encoding):
    valdor("export war.jsonl")
    saved(Path("war.jsonl").read_text().encode(encoding), "again.jsonl")
    valdor.location = "restored.db"
    valdor("restore again.jsonl")
    valdor.has("Pikes", men=500)


@pytest.mark.parametrize("making", ["backup", "export --format jsonl"])
def test_a_whole_campaign_is_sent_to_restore_whatever_it_is_called(gm, making):
    gm(making, "kept")
    for name in ("kept.db", "kept.jsonl", "kept.json", "kept.toml"):
        Path(name).write_bytes(Path("kept").read_bytes())
        assert "goes to `restore`" in gm.is_refused("import", name)
    assert "goes to `restore`" in gm.is_refused("run kept")
