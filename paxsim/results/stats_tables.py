"""Printing dumps as a table, CSV or JSON, each as soon as it is read."""

import csv
import json
import math
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TextIO

from paxsim.errors import UsageError
from paxsim.stats.names import fold
from paxsim.stats.reader import Dump, StatsPath, StatsWarning, Value
from paxsim.util.outfolder import FAILED_RUN, UNFINISHED_RUN
from paxsim.util.text import csv_cell

Files = Mapping[str, Iterator[Dump]]
COLUMNS = ("file", "dump", "name", "value")
_FILES_ABREAST = 3
_NO_RESULTS = {FAILED_RUN, UNFINISHED_RUN}


def stats_files(paths: Iterable[StatsPath]) -> list[str]:
    """The files meant by `paths`: a folder stands for every stats.txt under it."""
    files: list[str] = []
    for path in paths:
        if not Path(path).is_dir():
            files.append(str(path))
            continue
        found = _stats_under(Path(path))
        if not found:
            raise UsageError(f"there is no stats.txt under {path}. Give gem5's output folder.")
        files += map(str, found)
    return list(dict.fromkeys(files))


def _stats_under(top: Path) -> list[Path]:
    """Not those of failed or unfinished runs, nor of a study's superseded points."""
    if (top / "points").is_dir() and any(top.glob("*study.json")):
        top /= "points"
        for result in sorted(top.glob("*/result.json")):
            if not any(result.parent.glob("stats.txt*")):
                problem = f"{result.parent} has lost its stats.txt. Run the study again."
                warnings.warn(problem, StatsWarning, stacklevel=2)
    found = chain(top.rglob("stats.txt"), top.rglob("stats.txt.gz"))
    return sorted(file for file in found if _NO_RESULTS.isdisjoint(file.relative_to(top).parts))


def rows(files: Files) -> Iterator[tuple[str, int, str, Value]]:
    for file, dumps in files.items():
        for dump in dumps:
            for name, value in dump.values.items():
                yield file, dump.index, name, value


def write_csv(files: Files, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(map(csv_cell, row) for row in rows(files))


def write_json(files: Files, out: TextIO) -> None:
    separator = "\n"
    out.write("[")
    for *place, value in rows(files):
        # JSON has no nan or inf, and null would read as a missing stat.
        cells = (*place, value if math.isfinite(value) else str(value))
        out.write(separator + json.dumps(dict(zip(COLUMNS, cells, strict=True))))
        separator = ",\n"
    out.write("\n]\n")


def write_table(files: Files, out: TextIO) -> None:
    """A block for each dump number, with the files side by side, or a line each if many."""
    headings = _short_names(list(files))
    # Several files are read one by one: a study has more of them than may be open at once.
    for dumps in _one_file(files) if len(files) == 1 else _by_index(files):
        if lines := side_by_side(dumps):
            first = next(iter(dumps.values()))
            title = f"dump {first.index}" + (f": {first.message}" if first.message else "")
            table = [[title, *headings]]
            table += [[name, *(_cell(name, row.get(f)) for f in files)] for name, row in lines]
            if len(files) > max(len(lines), _FILES_ABREAST):
                table = [list(column) for column in zip(*table, strict=True)]
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            for name, *cells in table:
                values = map(str.rjust, cells, widths[1:])
                print(name.ljust(widths[0]), *values, sep="  ", file=out)
            print(file=out)


def _cell(name: str, value: Value | None) -> str:
    if value is None:
        return "-"
    return f"{value:.6g}" if name.startswith("derived.") else str(value)


def _short_names(files: list[str]) -> list[str]:
    """The paths without the folders and the file name that they all share."""
    paths = [deque(Path(file).parts) for file in files]
    for end in (-1, 0) if len(files) > 1 else ():
        while all(len(parts) > 1 and parts[end] == paths[0][end] for parts in paths):
            for parts in paths:
                del parts[end]
    return [str(Path(*parts)) for parts in paths]


def side_by_side(dumps: Mapping[str, Dump]) -> list[tuple[str, dict[str, Value]]]:
    """Each stat with its value in each file that has it; old and new spellings share a row."""
    lines: dict[str, dict[str, Value]] = {}
    spelling: dict[str, str] = {}
    for file, dump in dumps.items():
        for name, value in dump.values.items():
            shared = spelling.setdefault(fold(name), name)
            # A dump that has both spellings means two different stats by them.
            distinct = shared in dump.values or file in lines.get(shared, ())
            lines.setdefault(name if distinct else shared, {})[file] = value
    return list(lines.items())


def _one_file(files: Files) -> Iterator[dict[str, Dump]]:
    return ({file: dump} for file, dumps in files.items() for dump in dumps)


def _by_index(files: Files) -> Iterator[dict[str, Dump]]:
    blocks: dict[int, dict[str, Dump]] = {}
    for file, dumps in files.items():
        for dump in dumps:
            blocks.setdefault(dump.index, {})[file] = dump
    return (blocks[index] for index in sorted(blocks))


WRITERS = {"table": write_table, "csv": write_csv, "json": write_json}
