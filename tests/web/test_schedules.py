import shutil
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.gm import GM
from tests.hooks import SECRET
from tests.web.reading import send
from tests.web.serving import eventually, serving

SENTENCE = (
    "Each Friday at 21:30, Rome time, the turn is resolved and published. "
    "Late players get 3 days more."
)


def overdue(gm):
    since = (datetime.now(UTC) - timedelta(days=8)).isoformat()
    return gm(f"schedule add upkeep --every 1w --since {since} --months 1")["entry"]


def test_a_gm_answers_four_questions_in_their_own_zone_and_changes_one(gm, open_room):
    page = open_room(gm)
    zone = {"timezoneId": "Europe/Rome"}
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    page.goto(page.url.partition("?")[0].rstrip("/") + "/schedules")
    form = page.locator("#add")
    expect(form.locator("input:visible, select:visible")).to_have_count(4)
    form.get_by_label("On which day?").select_option("Friday")
    form.get_by_label("At what time?").fill("21:30")
    form.get_by_label("How long to wait").select_option("Three days")
    expect(form.locator(".answer")).to_contain_text(SENTENCE)
    expect(form.locator(".answer p", has_text="Friday 2")).to_have_count(3)
    assert gm("schedule list")["schedules"] == []

    form.get_by_role("button", name="Add it").click()
    card = page.locator(".schedule")
    expect(card).to_contain_text(SENTENCE)
    expect(page.get_by_role("button", name="Stop keeping time")).to_be_visible()
    card.get_by_text("Change it").click()
    card.get_by_label("On which day?").select_option("Monday")
    card.get_by_role("button", name="Save the change").click()
    expect(card.locator("> p").first).to_have_text(SENTENCE.replace("Friday", "Monday"))


def test_keeping_time_outlasts_a_restart_and_a_copy_does_not_tick(gm, room):
    client = room(gm)
    html = client.get("/schedules").text
    answers = {"moves": "years", "which_day": "Sunday", "time": "20:00"}
    send(client, html, "add", **answers, dry_run="yes")
    assert "is not keeping time" in client.get("/schedules").text
    assert "Stop keeping time" in send(client, html, "add", **answers).text
    client._transport._transport.app.state.folder.own.timekeeper.stop()

    overdue(gm)
    copy = GM(shutil.copyfile(gm.path, "copy.db"))
    with serving(copy.location) as looked_at, serving(gm.location):
        eventually(lambda: gm.date() == "1203-02-01")
        looked_at.process.terminate()
        assert "keeps time" not in looked_at.process.stderr.read()
    assert copy.date() == "1203-01-01"

    send(client, client.get("/schedules").text, "timekeeper", on="")
    with gm.open() as campaign:
        assert not campaign.keeps_time()


def test_the_gms_pages_say_that_nothing_has_run_a_due_schedule(gm, room):
    client, warning = room(gm), "upkeep is due, and nothing has run it"
    overdue(gm)
    pages = ("/", "/turn", "/schedules", "/?as=public")
    assert [warning in client.get(path).text for path in pages] == [True, True, True, False]
    send(client, client.get("/schedules").text, "run")
    assert [warning in client.get(path).text for path in pages] == [False] * 4


def test_a_pasted_webhook_is_tested_and_never_shown_again(gm, room, hook, pasted_hook):
    client, id = room(gm), overdue(gm)
    html = client.get("/schedules").text
    refused = send(client, html, f"webhook-{id}", address=f"{pasted_hook}/other")
    assert (refused.status_code, SECRET in refused.text) == (400, False)
    html = send(client, html, f"webhook-{id}", address=pasted_hook).text
    hook.answers[:] = [(404, {"message": f"Unknown Webhook {SECRET}"})]
    failed, posted = (send(client, html, f"test-{id}").text for _ in range(2))
    assert ("answered 404" in failed, "The test was posted" in posted) == (True, True)
    assert SECRET not in html + failed + posted
    send(client, send(client, html, f"forget-{id}").text, "run")
    assert (gm.date(), len(hook.posts)) == ("1203-02-01", 2)
