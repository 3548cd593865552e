"""In Chromium: what a map or a battlefield shows can be read, at a desk and on a phone."""

from itertools import combinations

from playwright.sync_api import expect

from tests.gm import GM

PHONE = {"width": 390, "height": 844}
SHOWN = """() => {
  const shown = (selector) => [...document.querySelectorAll(`#atlas ${selector}`)].filter((each) => each.getBoundingClientRect().width);
  return {
    sizes: shown("text").map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
    counters: shown(".force").map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent.trim() })),
    realms: shown(".realms text").map((text) => text.textContent),
    regions: shown(".tag text").length,
  };
}"""


def long_world(path):
    """A row of 18 regions. The first nine are Valdor's, whose six armies of 100 stand in two."""
    gm = GM(path)
    lines = ["init --start 1203-01-01", "faction add Valdor", "faction add Karsk"]
    for n in range(18):
        border = f"--border R{n - 1}" if n else ""
        lines += [f"region add R{n} --owner {'Valdor' if n < 9 else 'Karsk'} --at {n}00,0 {border}"]
    for n in range(6):
        lines += [
            f"unit raise U{n} --faction Valdor --men 100 --skill 10 --free",
            f"army form A{n} --faction Valdor --region R{1 + n // 5} --unit U{n}",
        ]
    gm.play("\n".join(lines))
    return gm


def readable(page):
    shown = page.evaluate(SHOWN)
    assert min(shown["sizes"]) >= 10
    assert all(min(each["width"], each["height"]) >= 24 for each in shown["counters"])
    for a, b in combinations(shown["counters"], 2):
        apart = max(
            a["left"] - b["right"],
            b["left"] - a["right"],
            a["top"] - b["bottom"],
            b["top"] - a["bottom"],
        )
        assert apart > -1
    return shown["realms"], [each["text"] for each in shown["counters"]], shown["regions"]


def test_realms_and_groups_are_shown_from_afar_and_then_regions_and_armies(open_room, tmp_path):
    page = open_room(long_world(tmp_path / "long.db"))
    page.set_viewport_size(PHONE)
    root = page.url.rstrip("/")
    page.goto(f"{root}/map")
    land, box = (page.locator(each).bounding_box() for each in ("#atlas .edge >> nth=0", "#atlas"))
    assert land["height"] > box["height"] / 2
    page.get_by_label("Show the whole map").click()
    assert readable(page)[:2] == (["Valdor", "Karsk"], ["600"])
    page.locator(".group").click()
    assert readable(page)[::2] == ([], 18)
    for _ in range(4):
        page.get_by_label("Zoom in").click()
        assert sum(map(int, readable(page)[1])) == 600
    assert readable(page)[1] == ["100"] * 6

    page.goto(f"{root}/map?as=Karsk")
    for region in ("R9", "R17"):
        expect(page.locator(f".tag[data-name={region}] text")).to_be_in_viewport()
    expect(page.locator(".tag[data-name=R4] text")).not_to_be_in_viewport()
    page.goto(f"{root}/search?q=A5")
    page.get_by_role("link", name="Show on the map").click()
    name = page.locator(".tag[data-name=R2] text").bounding_box()
    assert abs(name["x"] + name["width"] / 2 - PHONE["width"] / 2) < 3


def test_a_step_s_result_the_hexes_and_the_next_move_are_in_view_together(open_room, war):
    war("battle begin Dusk --attacker Raiders --attacker Pikes --defender Guard")
    page = open_room(war, "/battles")
    page.get_by_role("link", name="Dusk").click()
    for size, move in (({"width": 1280, "height": 720}, "Turn"), (PHONE, "Hold")):
        page.set_viewport_size(size)
        if not page.get_by_role("button", name=move, exact=True).is_visible():
            page.locator(".moves summary", has_text=move).click()
        page.get_by_role("button", name=move, exact=True).click()
        expect(page.locator(".told strong + *").first).to_contain_text(
            move.lower(), ignore_case=True
        )
        for part in (".hexes", ".told", ".moves"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".settling")).to_have_count(0)
    tokens = page.locator(".token").evaluate_all(
        "tokens => tokens.map((each) => ['text', 'title'].map((it) => each.querySelector(it).textContent))"
    )
    table = [row.split("\t")[:2] for row in page.locator("#situation tr").all_inner_texts()[1:]]
    assert sorted(tokens) == table == [["1", "Pikes"], ["2", "Raiders"], ["3", "Guard"]]
