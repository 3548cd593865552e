"""Make the manual's pictures from the product itself. It needs Chromium."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from ledger import Campaign
from scripts.chromium import NO_CHROMIUM, find_chromium

DOCS = Path(__file__).parents[1] / "docs"
_START = ("init", "--start", "1203-01-01", "--seed", "four-realms", "--name", "The Four Realms")


@contextmanager
def _four_realms() -> Iterator[tuple[Path, str]]:
    """Played for three years and served, with the GM's address."""
    with TemporaryDirectory() as folder:
        program = [
            sys.executable,
            "-m",
            "ledger",
            "--campaign",
            str(path := Path(folder, "war.db")),
        ]
        for words in (_START, ("run", str(DOCS / "four-realms" / "play.txt"))):
            subprocess.run([*program, *words], check=True, capture_output=True)
        with subprocess.Popen(
            [*program, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                yield path, server.stdout.readline().strip()
            finally:
                server.terminate()


def _save(page: Page, name: str) -> None:
    page.wait_for_timeout(1200)
    page.screenshot(path=DOCS / "pictures" / f"{name}.png")


def main() -> None:
    if not (chromium := find_chromium()):
        sys.exit(NO_CHROMIUM)
    os.environ["WARLEDGER_AUTHOR"] = "the GM"
    (DOCS / "pictures").mkdir(exist_ok=True)
    with _four_realms() as (path, address), sync_playwright() as playwright:
        root = address.partition("/enter")[0]
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 640})
        page.goto(address)
        _save(page, "overview")
        page.set_viewport_size({"width": 1280, "height": 900})
        page.goto(f"{root}/map")
        _save(page, "map")

        with Campaign.open(path) as campaign:
            link = campaign.invite("Morvane").remarks["link"]
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(root + link)
        page.wait_for_url(f"{root}/")
        page.goto(f"{root}/orders")
        page.locator("#sheet-1").fill("move The Risen: Ashfen > Barrowdeep")
        page.evaluate("scrollTo(0, 0)")
        _save(page, "player")


if __name__ == "__main__":
    main()
