"""A command is declared once, and all else is made from that."""

import os
import subprocess
import sys

import pytest

from ledger import Campaign
from ledger.campaign.games import installed_games
from tests.gm import warledger

COMMANDS = Campaign.commands()


def test_every_command_and_every_field_has_a_description():
    models = list(installed_games().commands)
    assert [model.kind for model in models if not model.__doc__] == []
    fields = [(model.kind, *field) for model in models for field in model.model_fields.items()]
    assert [(kind, name) for kind, name, field in fields if not field.description] == []


@pytest.mark.parametrize("words", COMMANDS)
def test_the_help_has_each_field_with_its_description(words):
    shown = "".join(warledger(*words.split(), "--help").out.split())
    for parameter in COMMANDS[words].parameters().values():
        assert "".join(parameter.description.split()) in shown


def test_a_schema_says_what_each_field_refers_to_and_leaves_out_what_is_filled_in():
    schema = COMMANDS["army form"].form_schema()
    assert {name: field.get("x-refers-to") for name, field in schema["properties"].items()} == {
        "name": None,
        "faction": "faction",
        "region": "region",
        "unit": "unit",
        "commander": "character",
        "tell": None,
    }
    assert schema["required"] == ["name", "faction", "region", "unit"]
    men = COMMANDS["unit raise"].form_schema()["properties"]["men"]
    assert (men["type"], men["minimum"], men["maximum"]) == ("integer", 1, 10**9)


def completed(*words):
    asking = {"_WARLEDGER_COMPLETE": "complete_bash", "COMP_CWORD": str(len(words))}
    asking["COMP_WORDS"] = "\n".join(["warledger", *words])
    command = [sys.executable, "-m", "ledger"]
    return subprocess.check_output(command, env=os.environ | asking, text=True).splitlines()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["unit", "re"], ["recruit", "rename", "repair"]),
        (["unit", "raise", "X", "--fa"], ["--faction"]),
        (["unit", "raise", "X", "--faction", ""], ["Valdor"]),
        (["history", "P"], ["Pikes"]),
        (["battle", "end", "--winner", "a"], ["attackers"]),
        (["unit", "disband", "Old"], [r"Old\ \$\(Guard\)"]),
        (["unit", "disband", '"Old '], [r"Old \$(Guard)"]),
        (["--campaign", "absent.db", "unit", "disband", ""], []),
    ],
)
def test_a_shell_completes_commands_flags_and_names(valdor, words, offered):
    valdor("unit raise 'Old $(Guard)' --faction Valdor --men 10 --skill 10")
    assert list(filter(None, completed(*words))) == offered


def test_the_completion_script_is_offered():
    assert "--install-completion" in warledger("--help").out


def test_status_loads_no_game_that_the_campaign_does_not_use(valdor):
    program = (
        "import sys; from ledger.cli.main import run; run(['status']); "
        "print(*(name for name in sys.modules if name.startswith('ledger.games')), file=sys.stderr)"
    )

    def loaded():
        modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        return {
            name.split(".")[2]
            for name in modules.stderr.split()
            if "events." in name or name.endswith("projection")
        }

    assert loaded() == set()
    valdor.play(
        "unit raise Bows --faction Valdor --men 50 --skill 9 \n battle fight A --attacker Pikes --defender Bows"
    )
    assert loaded() == {"gurps"}
