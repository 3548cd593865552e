"""Making new files without ever replacing an old one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.values.errors import Refused, Unavailable
from ledger.values.messages import say

# For a file that holds the dice seed, or any other secret. The rest are as the umask has them.
OWNERS_ALONE, _ANYONES = 0o600, 0o666


class PathTaken(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(
            say("{path} exists already, and is never overwritten.", path),
            say("Choose another path."),
        )
        self.path = path


def _unwritable(path: Path, error: OSError) -> Unavailable:
    cause = (
        say("its folder does not exist") if isinstance(error, FileNotFoundError) else error.strerror
    )
    return Unavailable(say("{path} cannot be written: {cause}.", path, cause))


def require_new(path: Path) -> None:
    if os.path.lexists(path):
        raise PathTaken(path)


@contextmanager
def new_file(path: Path, mode: int = _ANYONES) -> Iterator[None]:
    """Claim a path with an empty file, which is removed again if the block fails."""
    try:
        path.touch(mode, exist_ok=False)
    except FileExistsError:
        raise PathTaken(path) from None
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        yield
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _sync_folder(folder: Path) -> None:
    """Put a new name on disk, where the system lets a folder be opened. Windows does not."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def make_folder(folder: Path) -> None:
    """With its parents, and so that a power cut does not take it away with all that it holds."""
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in new:
        _sync_folder(each.parent)


def _name(partial: Path, path: Path) -> None:
    try:
        os.link(partial, path)
    except OSError:
        # FAT has no links. There a power cut can leave the empty file that claims the name.
        with new_file(path):
            partial.replace(path)


@contextmanager
def whole_file(path: Path, mode: int = _ANYONES) -> Iterator[Path]:
    """A path to write to, which takes the name of a new file only once it is complete."""
    require_new(path)
    if not path.parent.is_dir():
        raise _unwritable(path, FileNotFoundError())
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode, exist_ok=False)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        _name(partial, path)
        _sync_folder(path.parent)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def close_to_others(path: Path) -> None:
    """Only its owner can, and only on a file system that has modes."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)
