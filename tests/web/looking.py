"""What every page must be, as a browser finds it."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe()


def flaws(page):
    """What axe-core finds serious, and whether the page is wider than its screen."""
    found = _AXE.run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    told = [f"{each['id']}: {each['nodes'][0]['html'][:200]}" for each in serious]
    spills = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return told + ["wider than the screen"] * spills
