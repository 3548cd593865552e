"""Files that come from the browser and go to it. The campaign reads and writes them by path."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import TypeVar

from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from ledger.values.errors import LedgerError, Refused, blaming
from ledger.values.messages import revalued, say
from ledger.values.names import file_stem
from ledger.web.context import Visit

_Error = TypeVar("_Error", bound=LedgerError)


def without_folder(error: _Error, upload: Path) -> _Error:
    """Where the server put an upload means nothing to the one who sent it."""
    error.args = (revalued(error, lambda text: text.replace(str(upload), upload.name)),)
    return error


@contextmanager
def uploaded(visit: Visit, field: str) -> Iterator[Path]:
    """The file that was chosen in a field, under its own name, which its messages then use."""
    with blaming(field), TemporaryDirectory() as folder:
        if not (upload := visit.files.get(field)):
            raise Refused(say("Choose a file."))
        given = PureWindowsPath(upload.filename or "")
        path = Path(folder, f"{file_stem(given.stem) or 'file'}.{file_stem(given.suffix)}")
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
        try:
            yield path
        except LedgerError as error:
            without_folder(error, path)
            raise


def download(title: str, extension: str, write: Callable[[Path], object]) -> FileResponse:
    folder = TemporaryDirectory()
    path = Path(folder.name, f"{file_stem(title) or 'campaign'}.{extension}")
    try:
        write(path)
    except BaseException:
        folder.cleanup()
        raise
    return FileResponse(path, filename=path.name, background=BackgroundTask(folder.cleanup))
