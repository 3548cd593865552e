"""Installing the example game, and taking it away, within one test."""

import shutil
import subprocess
import sys

from ledger.campaign.games import installed_games
from ledger.cli.main import root_command
from tests.docs.pages import ROOT


def pip_install_supply(folder):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run(
        [*pip, "--no-compile", "--target", folder, ROOT / "examples" / "supply"], check=True
    )
    return folder


class Installer:
    """Each change is seen as a newly started process would see it."""

    def __init__(self, installed, folder):
        self.installed, self.folder = installed, folder

    def install(self):
        shutil.copytree(self.installed, self.folder, dirs_exist_ok=True)
        sys.path.append(str(self.folder))
        self._start_afresh()

    def uninstall(self):
        sys.path[:] = [each for each in sys.path if each != str(self.folder)]
        self._start_afresh()

    @staticmethod
    def _start_afresh():
        sys.modules.pop("warledger_supply", None)
        installed_games.cache_clear()
        root_command.cache_clear()
