"""The stats.txt reader. It streams: only the selected stats of one dump are ever held."""

import gzip
import io
import math
import re
import warnings
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike

from paxsim.errors import UsageError
from paxsim.stats.derive import INPUTS, derived_stats
from paxsim.stats.names import matcher

Value = int | float
StatsPath = str | PathLike[str]

_REMEMBERED_LINES = 2048
_BUFFER_BYTES = 8192  # peek() copies the whole buffer, which is 128 KiB by default in Python 3.14
_GZIP_MAGIC = b"\x1f\x8b"
_MARKER = re.compile(r"-+\s*(Begin|End) Simulation Statistics(.*)")
_UNUSUAL_LINE = re.compile(r"\s*([^#]*?)\s+([-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf))(?:\s|$)")


class StatsWarning(UserWarning):
    """Part of a stats file could not be read, or what was asked for is not in it."""


@dataclass(frozen=True)
class Dump:
    """One whole dump. `values` has the names as the file spells them, in the file's order."""

    index: int
    message: str
    values: dict[str, Value]


def read_dumps(
    path: StatsPath, select: str | Iterable[str] | None = None, *, derive: bool = False
) -> Iterator[Dump]:
    """Yield each whole dump, with the stats that match a glob of `select` (None: all).

    `derive` adds IPC and miss rates. A cut-off dump gives a StatsWarning, and a file with no
    whole dump a UsageError.
    """
    has_ipc = False
    for dump in _dumps(path, select, derive):
        has_ipc = has_ipc or not derive or _has_ipc(dump)
        yield dump
    if not has_ipc:
        _warn_of_no_ipc(str(path))


def _dumps(path: StatsPath, select: str | Iterable[str] | None, derive: bool) -> Iterator[Dump]:
    globs = None if select is None else [select] if isinstance(select, str) else list(select)
    selected = None if globs is None else matcher(globs)
    needed = matcher([*globs, *INPUTS]) if derive and globs is not None else selected
    with _open_text(path) as lines:
        for dump in _Parser(str(path), needed).dumps(lines):
            if derive:
                kept = {k: v for k, v in dump.values.items() if not selected or selected(k)}
                dump = replace(dump, values=kept | derived_stats(dump.values))
            yield dump


def read_dump(
    path: StatsPath,
    index: int = 0,
    select: str | Iterable[str] | None = None,
    *,
    derive: bool = False,
) -> Dump:
    """One dump, counted from 0, or from the last whole one if `index` is negative."""
    dump = _dump_at(path, index, _dumps(path, select, derive))
    if derive and not _has_ipc(dump):
        _warn_of_no_ipc(f"dump {dump.index} of {path}")
    return dump


def _has_ipc(dump: Dump) -> bool:
    return any(name.startswith("derived.") and name.endswith(".ipc") for name in dump.values)


def _warn_of_no_ipc(where: str) -> None:
    warnings.warn(
        f"{where} gives no IPC: it has no core with both numCycles and a count of committed "
        "instructions. A miss rate likewise needs a cache's accesses, and its misses or hits.",
        StatsWarning,
        stacklevel=3,
    )


def _dump_at(path: StatsPath, index: int, dumps: Iterable[Dump]) -> Dump:
    latest: deque[Dump] = deque(maxlen=max(1, -index))
    for dump in dumps:
        if dump.index == index:
            return dump
        latest.append(dump)
    if len(latest) == -index:
        return latest[0]
    raise UsageError(
        f"{path} has no whole dump {index}: dumps count from 0, and its last is {latest[-1].index}."
    )


@contextmanager
def _open_text(path: StatsPath) -> Iterator[Iterable[str]]:
    try:
        with io.BufferedReader(io.FileIO(path), _BUFFER_BYTES) as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file
            with io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace") as text:
                yield text
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror or error}.") from error


def _number(text: str) -> Value:
    if text.lstrip("-").isdecimal():
        return int(text)  # a float would round counts above 2**53
    return math.nan if text == "no_value" else float(text)


class _Parser:
    def __init__(self, path: str, wanted: Callable[[str], bool] | None) -> None:
        self.path = path
        self.wanted = wanted
        self.bucket_layout: dict[str, Value] = {}
        self.cell_names = lru_cache(_REMEMBERED_LINES, typed=True)(self._cell_names)

    def dumps(self, lines: Iterable[str]) -> Iterator[Dump]:
        wanted = self.wanted
        dump: Dump | None = None
        begun = whole = 0
        has_text = broken = False
        unreadable: list[str] = []
        try:
            for line in lines:
                name, _, rest = line.partition(" ")
                if dump and wanted and not wanted(name) and _is_plain(name, rest):
                    continue
                if marker := _MARKER.match(line.lstrip()):
                    if marker[1] == "Begin":
                        if dump:
                            self._warn(f"is cut off in dump {dump.index}, which is left out")
                        message = marker[2].strip().rstrip("-").strip().removeprefix(":")
                        dump, begun = Dump(begun, message.strip(), {}), begun + 1
                    elif dump:
                        if unreadable:
                            self._warn(
                                f"has {len(unreadable)} unreadable line(s) in dump {dump.index}, "
                                f"the first being {unreadable[0]!r}"
                            )
                        yield dump
                        dump, whole = None, whole + 1
                    unreadable, broken = [], False
                elif line.isspace():
                    continue
                elif not dump:
                    has_text, broken = True, line.startswith("-")  # the start of a Begin line
                elif not self._store(line, dump.values):
                    unreadable.append(line.strip()[:60])
        except (EOFError, zlib.error, gzip.BadGzipFile):
            broken = True
        self._check_ending(begun, whole, has_text, cut_off=broken or dump is not None)

    def _check_ending(self, begun: int, whole: int, has_text: bool, cut_off: bool) -> None:
        if whole:
            if cut_off:
                self._warn(f"is cut off after {whole} whole dump(s); the rest is left out")
        elif begun or cut_off:
            raise UsageError(
                f"{self.path} is cut off before the end of its first dump. "
                "Let the simulation finish, or run it again."
            )
        elif has_text:
            raise UsageError(
                f"{self.path} is not a gem5 stats.txt: it has no 'Begin Simulation Statistics' "
                "line. Give the stats.txt of gem5's output folder."
            )
        else:
            raise UsageError(
                f"{self.path} is empty: the simulation is still running, or stopped before "
                "it dumped any stats."
            )

    def _store(self, line: str, values: dict[str, Value]) -> bool:
        """Add the line's wanted stats to `values`; False if it holds no stat."""
        try:
            found = self._stats_of(line.partition("#")[0])
        except (ValueError, IndexError):
            return False
        for name, value in found:
            if not self.wanted or self.wanted(name):
                values[name] = value
        return True

    def _stats_of(self, text: str) -> list[tuple[str, Value]]:
        if "|" in text:
            name, _, cells = text.partition("|")
            return self._cells_of(name.strip(), cells)
        name, word = text.split(None, 2)[:2]
        try:
            value = _number(word)
        except ValueError:
            if not (spaced := _UNUSUAL_LINE.match(text)):  # a vector's subname may hold spaces
                raise
            name, value = spaced[1], _number(spaced[2])
        if name.endswith("::bucket_size"):
            self.bucket_layout = {name: value}
        elif name.endswith("::min_bucket"):
            self.bucket_layout[name] = value
        return [(name, value)]

    def _cells_of(self, name: str, cells: str) -> list[tuple[str, Value]]:
        """The wanted cells of a one-line histogram or vector."""
        size = self.bucket_layout.get(f"{name}::bucket_size", 1)
        low = self.bucket_layout.get(f"{name}::min_bucket", 0)
        labels = self.cell_names(name, cells.count("|") + 1, low, size)
        texts = cells.split("|") if labels else []
        return [(label, _number(texts[position].split()[0])) for position, label in labels]

    def _cell_names(self, name: str, count: int, low: Value, size: Value) -> list[tuple[int, str]]:
        """The wanted cells, under the names that gem5 gives them when it prints a line each."""
        lows = (low + position * size for position in range(count))
        names = (f"{name}::{n}-{n + size - 1}" if size > 1 else f"{name}::{n}" for n in lows)
        return [(i, each) for i, each in enumerate(names) if not self.wanted or self.wanted(each)]

    def _warn(self, problem: str) -> None:
        warnings.warn(f"{self.path} {problem}.", StatsWarning, stacklevel=2)


def _is_plain(name: str, rest: str) -> bool:
    """Whether a line is one stat called `name`, on which no other line depends."""
    is_whole_name = name > "." and rest < "A" and "\t" not in name  # no marker, indent or 2nd word
    return is_whole_name and "|" not in rest and "bucket" not in name
