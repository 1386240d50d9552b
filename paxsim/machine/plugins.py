"""A user's own instructions and units, as the .ini files describe them."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Union

from paxsim.errors import UsageError
from paxsim.machine import generator
from paxsim.machine.generator import Table, Unit
from paxsim.machine.kinds import Parameter
from paxsim.machine.parameters import PARAMETERS, unit_parameters
from paxsim.util.cache import digest
from paxsim.util.paths import TABLE_SOURCES

SHIPPED = TABLE_SOURCES / "instructions"
# One path, or several.
Files = Union[str, os.PathLike[str], Iterable[Union[str, os.PathLike[str]]]]  # noqa: UP007
# Could be a parameter of a plug-in's unit.
UNIT_PARAMETER = re.compile(r"[a-z][a-z0-9_]*\.(latency|count|pipelined)")

# The first words of parameters, axes and columns.
_TAKEN_NAMES = {key.partition(".")[0] for key in PARAMETERS} | {
    "store",
    "other",
    "size",
    "arg",
    "set",
}
# Tells an instruction file from the tox.ini or desktop.ini beside it.
_SIGNS = re.compile(rb"(?im)^\W*(semantics\s*=|alias\s*=|\[\s*unit\s)|\bcustom-[0-3]\b")


class InstructionError(UsageError):
    """A mistake in an instruction file. The message says where."""


@dataclass(frozen=True)
class Plugins:
    """Each file's path, with its text as it was read. It is false if there are none."""

    texts: tuple[tuple[Path, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.texts)

    @property
    def files(self) -> list[Path]:
        return [file for file, _ in self.texts]

    @property
    def table(self) -> Table:
        return _table_of(self.texts)

    @property
    def units(self) -> Mapping[str, Unit]:
        return self.table.units

    @property
    def parameters(self) -> dict[str, Parameter]:
        """What --set may name besides the usual parameters."""
        return {
            parameter.key: parameter
            for name, unit in self.units.items()
            for parameter in unit_parameters(
                name, f"the {name} unit", unit.latency, unit.count, unit.pipelined
            )
        }

    @property
    def digest(self) -> str:
        """Of what the files say, whatever their places and the comments between their keys."""
        sections = [*self.table.sections, *(alias.section for alias in self.table.aliases)]
        return digest([(section.name, section.keys) for section in sections])

    def with_files(self, files: Files) -> Plugins:
        """A folder stands for the instruction files in it. A file that is here already stays."""
        texts = dict(self.texts)
        for name in [files] if isinstance(files, (str, os.PathLike)) else files:
            path = Path(name).expanduser().resolve()
            found = files_in(path) if path.is_dir() else [path]
            if not found:
                raise UsageError(f"{path} holds no .ini file of instructions.")
            with _as_usage_error():
                texts.update({f: generator.read_text(f) for f in found if f not in texts})
        ordered = tuple(sorted(texts.items()))
        _table_of(ordered)
        return Plugins(ordered)


NO_PLUGINS = Plugins()


def read_plugins(files: Files) -> Plugins:
    """Raises InstructionError for a mistake in a file, other than in its C++."""
    return NO_PLUGINS.with_files(files)


def files_in(folder: Path) -> list[Path]:
    """The instruction files among the .ini files of a folder."""
    inis = (f for f in sorted(folder.glob("[!.]*.[iI][nN][iI]")) if f.is_file())
    # Without its zero bytes, UTF-16 is found too, and can then be refused.
    return [file for file in inis if _SIGNS.search(file.read_bytes().replace(b"\0", b""))]


def units_in(folder: Path) -> list[str]:
    """The names of the units that a folder's files declare. The files need not fit any others."""
    with _as_usage_error():
        files = ((file, generator.read_text(file)) for file in files_in(folder))
        sections = [section for each in files for section in generator.read_sections(*each)]
    return list(filter(None, map(generator.declared_unit, sections)))


@functools.lru_cache(maxsize=1)
def shipped_table() -> Table:
    with _as_usage_error():
        return generator.load_table(SHIPPED)


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except generator.TableError as error:
        raise InstructionError(f"{error}.") from None


@functools.lru_cache(maxsize=64)
def _table_of(texts: tuple[tuple[Path, str], ...]) -> Table:
    if not texts:
        return Table()
    with _as_usage_error():
        sections = []
        for file, text in texts:
            if not (own := generator.read_sections(file, text)):
                raise generator.TableError(f"{file} is empty; start with a section such as [my.op]")
            sections += own
        table = generator.make_table(sections, shipped_table())
        for name in sorted(table.units.keys() & _TAKEN_NAMES):
            raise table.units[name].section.error(f"paxsim uses the name {name}; choose another")
    return table
