import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.games.gurps.conftest import MUSTER
from tests.gm import GM

FORECAST = "battle forecast --attacker Pikes --attacker Bows --defender Guard --runs 20"


def test_a_forecast_writes_nothing(hosts):
    before = hosts("verify"), hosts("status")
    odds = hosts(FORECAST)
    assert (hosts("verify"), hosts("status")) == before
    assert round(odds["attacker_wins"] + odds["defender_wins"] + odds["draws"], 9) == 1
    spread = odds["defender_losses"]
    assert 0 < spread["low"] <= spread["median"] <= spread["high"] <= spread["most"] <= 500


def test_a_forecast_knows_neither_the_seed_nor_the_dice_typed_in(hosts):
    other = GM("other.db")
    other("init --start 1203-01-01 --seed another")
    other.play(MUSTER + "dice set battle/1203-01-01/a-rehearsal/1/pikes/action/1 1")
    assert other(FORECAST) == hosts(FORECAST)


def test_the_number_of_workers_changes_nothing(hosts, monkeypatch):
    monkeypatch.setattr("ledger.questions.battles.odds._WORTH_SHARING", 1)
    with hosts.open() as campaign:
        alone, shared = (
            campaign.forecast_battle(["Pikes"], ["Guard"], runs=60, workers=n) for n in (1, 2)
        )
    assert alone == shared
    assert alone.attacker_losses.least < alone.attacker_losses.most


def test_an_open_battle_is_forecast_from_where_it_stands(ford):
    ford("gurps set Guard men=20")
    before = ford("battle show")
    odds = ford("battle forecast --runs 20")
    assert odds["attacker_wins"] == 1
    assert odds["defender_losses"]["least"] >= 480
    assert ford("battle show") == before


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_end_with_the_forecast(hosts, ending):
    program = (
        "import sys; from ledger import Campaign\n"
        "Campaign.open(sys.argv[1], progress=lambda *_: print(flush=True))"
        ".forecast_battle(['Pikes'], ['Guard'], runs=10**6, workers=2)"
    )
    command = [sys.executable, "-c", program, hosts.location]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as forecast:
        try:
            children = Path(f"/proc/{forecast.pid}/task/{forecast.pid}/children")
            while len(children.read_text().split()) < 2:
                assert forecast.stdout.readline()
            forecast.send_signal(ending)
            # The workers share its standard output, which so ends only when they have.
            forecast.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(forecast.pid, signal.SIGKILL)
    assert forecast.returncode == -ending
