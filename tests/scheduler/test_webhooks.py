import os
import socket
from contextlib import suppress
from pathlib import Path

import pytest

from ledger.campaign.worker import Worker
from ledger.scheduler import webhooks
from ledger.values.errors import Unavailable
from tests.hooks import SECRET
from tests.scheduler.test_ticking import DAILY, day, run

YEARLY = DAILY.replace("--months", "--years") + " --webhook-env WAR_HOOK"


@pytest.fixture
def eventful(besieging):
    besieging.play("""
        unit raise Secret --faction Karsk --men 777 --skill 10
        unit withhold Secret
        dice set siege/1203/keep 16
    """)
    return besieging


def test_a_summary_holds_only_public_facts(eventful, hook):
    eventful(YEARLY)
    run(eventful, day(1))
    (post,) = hook.posts
    assert post["content"].splitlines() == [
        "The campaign has reached 1204-01-01.",
        "1204-01-01 There was famine in Keep.",
        "1204-01-01 The city of Keep fell to Valdor.",
    ]
    assert post["allowed_mentions"] == {"parse": []}


def test_the_gm_can_ask_for_private_facts_and_they_fit_one_message(eventful, hook):
    eventful(f"{YEARLY} --private-summaries")
    run(eventful, day(5))
    content = hook.posts[0]["content"]
    assert "Secret went unpaid and 155 men deserted" in content
    assert len(content) <= 2000
    assert content.endswith("more lines.")
    assert content.splitlines()[1:3] == [
        "1204-01-01 There was famine in Keep.",
        "1204-01-01 The city of Keep fell to Valdor.",
    ]


def test_names_stay_text_and_ping_nobody(eventful, hook):
    eventful.play(f"correct 2 'name=@everyone **<@1>** [x](y)' \n {YEARLY}")
    run(eventful, day(1))
    assert "@\u200beveryone \\*\\*\\<@\u200b1\\>\\*\\* \\[x\\](y)" in hook.posts[0]["content"]


def test_a_post_is_retried_as_long_after_as_the_server_asks(hook):
    hook.answers[:] = [500, 429]
    waits = []
    webhooks.post("WAR_HOOK", "hello", waits.append)
    assert (len(hook.posts), waits) == (3, [0.5, 2.5])


@pytest.mark.parametrize(("answers", "attempts"), [([503] * 9, 4), ([404], 1), ([301], 1)])
def test_retries_end(hook, answers, attempts):
    hook.answers[:] = answers
    with pytest.raises(Unavailable, match=f"answered {answers[0]}"):
        webhooks.post("WAR_HOOK", "hello", lambda _: None)
    assert len(hook.posts) == attempts


@pytest.mark.parametrize(("asked", "posts"), [(64.57, 2), (300, 2), (301, 1)])
def test_a_rate_limit_is_waited_out_for_up_to_five_minutes(hook, asked, posts):
    hook.answers[:] = [(429, {"retry_after": asked})]
    waits = []
    with suppress(Unavailable):
        webhooks.post("WAR_HOOK", "hello", waits.append)
    assert (len(hook.posts), waits) == (posts, [asked] * (posts - 1))


@pytest.mark.parametrize("answer", [None, 502, 504, 524])
def test_a_post_that_may_have_arrived_is_not_sent_again(hook, answer):
    hook.answers[:] = [answer]
    with pytest.raises(Unavailable, match="gave no answer"):
        webhooks.post("WAR_HOOK", "hello", lambda _: None)
    assert len(hook.posts) == 1


def test_discord_is_asked_to_confirm_a_post_also_in_a_thread(hook, monkeypatch):
    webhooks.post("WAR_HOOK", "hello")
    monkeypatch.setenv("WAR_HOOK", f"{os.environ['WAR_HOOK']}?thread_id=7")
    webhooks.post("WAR_HOOK", "hello")
    assert hook.paths == [f"/{SECRET}?wait=true", f"/{SECRET}?thread_id=7&wait=true"]


def test_a_failed_post_neither_blocks_nor_repeats_upkeep_and_the_address_is_nowhere(valdor, hook):
    hook.answers[:] = [404]
    valdor(YEARLY)
    done = run(valdor, day(1))
    assert (done.errors, len(done.warnings)) == ([], 1)
    assert run(valdor, day(1)).runs == []
    assert (valdor.date(), len(hook.posts)) == ("1204-01-01", 1)
    assert SECRET not in repr(done)
    assert not any(SECRET.encode() in path.read_bytes() for path in Path().rglob("*.db"))


@pytest.mark.parametrize("api", ["api", "api/v6", "api/v10"])
def test_the_version_of_discords_api_is_pinned(hook, monkeypatch, api):
    root = os.environ["WAR_HOOK"].removesuffix(SECRET)
    monkeypatch.setenv("WAR_HOOK", f"{root}{api}/webhooks/12/{SECRET}?wait=false&thread_id=7")
    hook.answers[:] = [429]
    waits = []
    webhooks.post("WAR_HOOK", "hello", waits.append)
    assert hook.paths == [f"/api/v10/webhooks/12/{SECRET}?wait=true&thread_id=7"] * 2
    assert waits == [2.5]


def test_in_a_forum_a_summary_starts_a_thread(valdor, hook):
    hook.answers[:] = [(400, {"code": 220001, "message": "A forum needs a thread"})]
    valdor(YEARLY)
    assert run(valdor, day(1)).warnings == []
    assert [post.get("thread_name") for post in hook.posts] == [None, "1204-01-01: The campaign"]


@pytest.mark.parametrize("by_a_worker", [False, True])
def test_the_cause_of_a_failed_post_is_kept_in_the_log(either, hook, by_a_worker):
    hook.answers[:] = [(404, {"code": 10015, "message": f"Unknown Webhook /{SECRET}\x1b"})]
    either(YEARLY)
    done = Worker([either.location]).run_once(day(1))[0] if by_a_worker else run(either, day(1))
    (failure,) = either("schedule list")["schedules"][0]["failed_posts"]
    assert failure["cause"].endswith("it answered 404 (Unknown Webhook /***\\x1b).")
    assert (done.warnings, failure["entry"]) == ([failure["cause"]], 3)
    assert "Unknown" in either.reads("schedule list")
    assert "Unknown Webhook" in either("entry 6")["command"]
    either("undo")
    assert (either.date(), either("verify")["ok"]) == ("1203-01-01", True)


def test_so_is_the_cause_of_a_webhook_being_out_of_reach(hook, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WAR_HOOK", f"http://127.0.0.1:{closed.getsockname()[1]}/{SECRET}")
        with pytest.raises(Unavailable, match=r"could not be reached .*refused"):
            webhooks.post("WAR_HOOK", "hello", lambda _: None)


def test_an_address_given_for_the_variable_is_refused_and_not_repeated(gm):
    message = gm.is_refused(f"{DAILY} --webhook-env http://127.0.0.1/{SECRET}")
    assert "environment variable" in message
    assert SECRET not in message


def test_an_unset_variable_is_a_warning(valdor):
    valdor(YEARLY)
    assert "WAR_HOOK holds no webhook address" in run(valdor, day(1)).warnings[0]


def test_the_public_map_goes_with_the_summary(eventful, hook):
    eventful(f"{YEARLY} --post-map")
    run(eventful, day(1))
    eventful("map export public.png --public")
    (post,) = hook.posts
    assert post["picture"] == Path("public.png").read_bytes()
    assert post["allowed_mentions"] == {"parse": []}
