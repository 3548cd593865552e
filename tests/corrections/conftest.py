import pytest

from tests.games.last_war.conftest import mapped_campaign, peace, war  # noqa: F401

LEVY, FORD = 5, 6


@pytest.fixture
def ford(gm):
    """Entry 5 raises the Levy, and entry 6 is a battle that 500 men of Skill 12 win against it."""
    gm.play("""
        faction add Valdor --treasury 90000000
        faction add Karsk --treasury 90000000
        unit raise Pikes --faction Valdor --men 500 --skill 12
        unit raise Levy --faction Karsk --men 200 --skill 9
        battle fight Ford --attacker Pikes --defender Levy --system last-war
    """)
    assert winner(gm) == "Valdor"
    return gm


def winner(gm):
    (fought,) = gm.events("BattleRecorded")
    return fought["text"].rpartition(", and ")[2].removesuffix(" won.")


def rolls(gm):
    with gm.open() as campaign:
        engine = campaign._engine
        return [
            roll for _, _, event in engine.reader.up_to(engine.point()) for roll in event.dice()
        ]
