"""A progress bar on standard error, drawn by Rich."""

from rich.console import Console
from rich.progress import Progress


class Bar(Progress):
    def __init__(self) -> None:
        super().__init__(console=Console(stderr=True), transient=True)
        self.task = self.add_task("")
        self.start()
