"""What a command did to the disk, and each state that a power cut could have left it in.

A write is safe once its file is synced. Until then each sector of it may be lost by itself. A new
or changed name is safe once its folder is synced. Until then it keeps only its first changes.
"""

import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import Literal

_SECTOR = 512
_CALLS = "openat,write,pwrite64,lseek,ftruncate,fsync,fdatasync,/^(rename|unlink|link|mkdir)"
_LINE = re.compile(r"\d+ +(\w+)\((.*)\) += (\d+)(?:<(.*?)>)?.*")
Disk = dict[Path, bytes]


@dataclass(frozen=True)
class Step:
    act: Literal["write", "cut", "name", "sync", "answer"]
    # A file by its number, or a folder by its path.
    of: int | Path = 0
    at: int = 0
    data: bytes = b""
    # What a change of names takes away, and what it gives. A folder has no number.
    old: Path | None = None
    new: tuple[Path, int | None] | None = None


def _bytes(text: str) -> bytes:
    return bytes.fromhex(text.replace("\\x", ""))


def files_in(folder: Path) -> Disk:
    return {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def _steps(trace: str, folder: Path, before: Disk) -> Iterator[Step]:
    numbers, unused = {path: nth for nth, path in enumerate(before)}, count(len(before))
    offsets = dict[str, int]()
    for found in filter(None, map(_LINE.fullmatch, trace.splitlines())):
        call, given, result, opened = found.groups()
        handle, texts = (
            given.partition("<")[0],
            [_bytes(each) for each in re.findall('"(.*?)"', given)],
        )
        behind = re.match(r"\d+<(.*?)>", given)
        file = Path(_bytes(opened or (behind[1] if behind else "")).decode())
        if call == "write" and handle == "1":
            yield Step("answer")
        elif call.startswith(("rename", "unlink", "link", "mkdir")):
            first, last = (folder / texts[nth].decode() for nth in (0, -1))
            if last.is_relative_to(folder):
                moved = numbers.get(first) if call.startswith("link") else numbers.pop(first, None)
                new = None if call.startswith("unlink") else (last, moved)
                numbers |= {last: moved} if new and moved is not None else {}
                gone = first if call.startswith(("rename", "unlink")) else None
                yield Step("name", last.parent, old=gone, new=new)
        elif not file.is_relative_to(folder):
            continue
        elif call == "openat":
            offsets[result] = 0
            if "O_CREAT" in given and file not in numbers:
                numbers[file] = next(unused)
                yield Step("name", file.parent, new=(file, numbers[file]))
            elif "O_TRUNC" in given:
                yield Step("cut", numbers[file])
        elif call == "lseek":
            offsets[handle] = int(result)
        elif call in ("fsync", "fdatasync"):
            yield Step("sync", numbers.get(file, file))
        elif call == "ftruncate":
            yield Step("cut", numbers[file], int(given.rpartition(" ")[2]))
        elif file in numbers:
            at = int(given.rpartition(" ")[2]) if call == "pwrite64" else offsets[handle]
            offsets[handle] += int(result) * (call == "write")
            yield Step("write", numbers[file], at, texts[0][: int(result)])


def recorded(command: Sequence[str], folder: Path) -> list[Step]:
    """Runs the command in the folder, under strace."""
    before, trace = files_in(folder), folder.with_suffix(".trace")
    watched = ["strace", "-f", "-y", "-xx", "-s", str(2**24), "-e", f"trace={_CALLS}", "-o", trace]
    subprocess.run(
        [*map(str, watched), *command], cwd=folder, check=True, stdout=subprocess.DEVNULL
    )
    return list(_steps(trace.read_text(), folder, before))


def _write(content: bytearray, step: Step, kept: float, chance: random.Random) -> None:
    """The file may have grown although the data never came."""
    end = step.at + len(step.data)
    edges = [step.at, *range(step.at // _SECTOR * _SECTOR + _SECTOR, end, _SECTOR), end]
    for first, last in pairwise(edges):
        arrives = kept == 1 or chance.random() < kept
        if arrives or (kept and chance.random() < 0.5):
            content.extend(bytes(max(0, last - len(content))))
        if arrives:
            content[first:last] = step.data[first - step.at : last - step.at]


def after_a_cut(before: Disk, steps: Sequence[Step], chance: random.Random | None) -> Disk:
    """With no chance, nothing is lost."""
    contents = defaultdict[int | Path, bytearray](
        bytearray, enumerate(map(bytearray, before.values()))
    )
    names: dict[Path, int | None] = {path: nth for nth, path in enumerate(before)}
    synced = {step.of: nth for nth, step in enumerate(steps) if step.act == "sync"}
    # Each file and folder has its own luck.
    luck = defaultdict[int | Path, float](
        lambda: chance.choice((0, 0.3, 0.7, 0.95, 1)) if chance else 1
    )
    dice, stopped, lost_folders = chance or random.Random(), set(), set[Path]()
    for nth, step in enumerate(steps):
        kept = 1 if nth < synced.get(step.of, -1) else luck[step.of]
        if step.act == "write":
            _write(contents[step.of], step, kept, dice)
        elif step.act == "cut" and dice.random() < kept:
            del contents[step.of][step.at :]
        elif step.act == "name" and (step.of in stopped or dice.random() >= kept):
            stopped.add(step.of)
            lost_folders.update([step.new[0]] if step.new and step.new[1] is None else ())
        elif step.act == "name":
            names.pop(step.old or Path(), None)
            names.update([step.new] if step.new else ())
    return {
        path: bytes(contents[number])
        for path, number in names.items()
        if number is not None and lost_folders.isdisjoint(path.parents)
    }
