"""Several campaigns in one server's folder."""

import lzma
import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest

from ledger import Campaign
from tests.gm import GM
from tests.web.reading import send, text
from tests.web.serving import eventually, serving_here
from tests.web.table import Table
from tests.web.test_every_page import PAGES

FORMAT_2 = Path(__file__).parents[1] / "formats" / "2" / "campaign.db.xz"
A_WEEK_AGO = (datetime.now(UTC) - timedelta(days=8)).isoformat()


@pytest.fixture
def other(blank_campaign, war):
    gm = GM(shutil.copyfile(blank_campaign, war.path.with_name("other.db")))
    gm("faction add Ostmark")
    return gm


def opening(client, file):
    return client.post("/start/open", data={"file": file})


def restoring(client, path):
    return client.post("/do/restore", files={"file": ("../war.db", path.read_bytes())})


def status_for(client, token, address="/api/status"):
    return client.get(address, headers={"Authorization": f"Bearer {token}"})


def factions_for(client, token, address="/api/status"):
    return [each["name"] for each in status_for(client, token, address).json()["factions"]]


def test_a_second_campaign_is_started_once_and_each_page_writes_to_its_own(client, war):
    first, before = client.get("/").text, war.date()
    start = client.get("/start").text
    second, _ = (send(client, start, "new", name="Salt", start="900-01-01") for _ in range(2))
    salt = GM(war.path.with_name("salt.db"))
    assert sorted(each.name for each in war.path.parent.glob("*.db")) == ["salt.db", "war.db"]
    send(client, first, "advance", days=1)
    assert (war.date() > before, salt.date()) == (True, "0900-01-01")
    then = war.date()
    send(client, second.text, "advance", days=2)
    assert (war.date(), salt.date()) == (then, "0900-01-03")


def test_no_link_or_form_of_a_second_campaign_leads_back_to_the_first(room, war, other):
    client = room(other)
    opening(client, "war.db")
    by_get = r'<form(?:(?!</form>).)*?name="campaign" value="war.db"'
    for path in (*PAGES, "/factions/1"):
        html = client.get(httpx.URL(path).copy_add_param("campaign", "war.db")).text
        html = re.sub(f"<a [^>]*data-stays>|{by_get}", "", html, flags=re.DOTALL)
        leads = re.findall(r'(?:href|action|data-picks)="(/(?!static|language)[^"]*)', html)
        assert leads, path
        assert [each for each in leads if "campaign=war.db" not in each] == [], path


@pytest.mark.parametrize(
    ("name", "file"),
    [("../../War", "war-2.db"), ("?!", "campaign.db"), ("NUL", "nul-2.db"), ("Ægir", "ægir.db")],
)
def test_a_new_file_stays_in_the_folder_and_takes_no_name_in_use(client, war, name, file):
    answer = client.post("/do/init", data={"name": name, "start": "900-01-01"})
    assert answer.url.params["campaign"] == file
    assert GM(war.path.with_name(file)).date() == "0900-01-01"


def test_only_a_campaign_of_the_folder_is_opened_and_only_by_asking(client, war, other):
    (below := war.path.parent / "below").mkdir()
    shutil.copyfile(war.path, below / "war.db")
    war.path.with_name("notes.db").write_text("no campaign" * 100)
    assert "notes.db" not in client.get("/start").text
    for file in ("below/war.db", str(below / "war.db"), "notes.db", "\0", ""):
        assert opening(client, file).status_code == 404
    assert client.get("/?campaign=other.db").status_code == 404
    assert "Ostmark" in opening(client, "other.db").text


def test_a_refused_restore_leaves_no_file(client, war):
    (notes := Path("notes.txt")).write_text("no campaign")
    assert restoring(client, notes).status_code == 400
    assert [each.name for each in war.path.parent.glob("*.db*")] == ["war.db"]


def test_a_link_reaches_only_its_own_campaign_after_a_restart_too(room, war, other):
    client, token = room(war), other("players invite Ostmark")["token"]
    assert status_for(client, token).status_code == 403
    opening(client, "other.db")
    for each in (client, client := room(war)):
        assert factions_for(each, token, "/api/status?campaign=war.db") == ["Ostmark"]
    assert status_for(client, token, "/start").status_code == 403
    assert "other.db" not in status_for(client, token, "/").text


def test_a_players_page_is_not_taken_by_the_campaign_of_their_other_link(room, four_realms):
    one, two = (GM(shutil.copyfile(four_realms, name)) for name in ("one.db", "two.db"))
    opening(client := room(one), "two.db")
    page = Table(one, client).player("Karsk").get("/orders").text
    answer = send(Table(two, client).player("Karsk"), page, "orders", sheet="", act="sent")
    assert (answer.status_code, two("turn status")["sheets"]) == (409, [])


def test_a_copy_made_by_hand_does_not_revive_a_revoked_link(client, war, other):
    token = other("players invite Ostmark")["token"]
    other("backup", other.path.with_name("a backup.db"))
    other("players revoke Ostmark")
    for file in ("other.db", "a backup.db"):
        opening(client, file)
    assert status_for(client, token).status_code == 403


def test_an_older_campaign_is_migrated_only_when_the_gm_opens_it(room, war, other):
    opening(room(war), "other.db")
    other.path.write_bytes(old := lzma.decompress(FORMAT_2.read_bytes()))
    with serving_here(war.location) as server, server.client() as client:
        assert status_for(client, "a stranger's token").status_code == 403
        client.headers["Authorization"] = "Bearer sesame"
        assert "It is from an older Warledger" in client.get("/start").text
        assert other.path.read_bytes() == old
        assert opening(client, "other.db").status_code == 303
        assert "older Warledger" not in client.get("/start").text


def test_a_copy_restored_beside_its_original_has_no_links_ticks_or_webhook(room, war):
    token = war("players invite Valdor")["token"]
    war(f"schedule add upkeep --every 1w --since {A_WEEK_AGO} --months 1 --webhook-env HOOK")
    before = war.path.read_bytes()
    answer = restoring(room(war), war.path)
    assert "This is a copy, and war.db is as it was." in text(answer.text)
    assert war.path.read_bytes() == before
    copy = GM(war.path.with_name(answer.url.params["campaign"]))
    with Campaign.open(copy.path) as campaign:
        assert (campaign.seat_of(token), campaign.players().links) == (None, [])
        assert [(it.state, it.webhook_env) for it in campaign.schedules()] == [("paused", None)]
        assert (campaign.run_schedules().runs, campaign.verify().ok) == ([], True)
    assert copy.world() == war.world()

    war("advance --to 1205-01-01")
    war("players publish")
    own, client = copy("players invite Valdor")["token"], room(copy)
    assert status_for(client, token).json()["date"] == "1205-01-01"
    assert status_for(client, own).json()["date"] == copy.date() != "1205-01-01"


def test_a_backup_whose_original_is_elsewhere_keeps_its_links(room, war, tmp_path):
    token = war("players invite Valdor")["token"]
    (tmp_path / "new host").mkdir()
    restoring(client := room(GM(tmp_path / "new host" / "war.db")), war.path)
    assert "Valdor" in factions_for(client, token)


def test_a_damaged_campaign_keeps_nobody_out_of_its_restored_backup(client, war):
    token = war("players invite Valdor")["token"]
    war("backup", backup := Path("saved.bak"))
    assert "Valdor" in factions_for(client, token)
    war.path.write_bytes(b"no campaign" * 1000)
    assert status_for(client, token).status_code == 503
    assert "The campaign is restored." in restoring(client, backup).text
    assert "Valdor" in factions_for(client, token)
    assert status_for(client, "perhaps one of the damaged").status_code == 503


def test_an_opened_campaign_keeps_time_after_a_restart_with_nobody_looking(room, war, other):
    opening(client := room(war), "other.db")
    other(f"schedule add upkeep --every 1w --since {A_WEEK_AGO} --months 1")
    with other.open() as campaign:
        campaign.keep_time(True)
    assert "Keeps time" not in client.get("/start").text
    with serving_here(war.location):
        eventually(lambda: other.date() == "1203-02-01")


def test_a_server_on_postgresql_has_no_folder(room, any_war):
    client, has_folder = room(any_war), not any_war.location.startswith("postgres")
    assert ('id="new"' in client.get("/start").text) == has_folder
    answer = client.post("/do/init", data={"start": "900-01-01"})
    assert answer.status_code == (200 if has_folder else 400)


def test_the_link_of_a_damaged_neighbour_is_not_called_dead(client, war, other):
    token, revoked = other("players invite Ostmark")["token"], war("players invite Valdor")["token"]
    war("players revoke Valdor")
    opening(client, "other.db")
    other.path.write_bytes(b"no campaign" * 1000)
    assert [status_for(client, each).status_code for each in (token, revoked)] == [503, 403]
    other.path.unlink()
    assert status_for(client, token).status_code == 403
