"""The browser that the tests and the manual's pictures use."""

import shutil

NO_CHROMIUM = "no Chromium: install Debian's package chromium-headless-shell, or chromium"


def find_chromium() -> str | None:
    # The build without windows opens a page sooner.
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")
