"""The instruction table, as the rest of paxsim needs it."""

import functools
import json
import runpy
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from paxsim.errors import UsageError
from paxsim.util.cache import cached_folder, tree_digest
from paxsim.util.paths import SRC, TABLE_SOURCES

_TABLE_INPUTS = ("generate.py", "pax_units.py", "paxgen", "instructions")


@dataclass(frozen=True)
class Instruction:
    """One mnemonic. A word encodes it when `word & mask == match`."""

    mnemonic: str
    summary: str
    match: int
    mask: int
    kind: str
    unit: str
    xlens: tuple[int, ...]
    work: str
    # Where the fields of the integer registers start in the word.
    integer_destination: int | None
    integer_sources: list[int]


def _generate(folder: Path) -> None:
    command = [sys.executable, "-B", str(TABLE_SOURCES / "generate.py"), str(folder)]
    generator = subprocess.run(command, capture_output=True, text=True, check=False)
    if generator.returncode:
        raise UsageError(generator.stderr.strip())


@functools.cache
def include_folder() -> Path:
    """A folder with pax.h (for programs) and pax_table.hh (for engines), from today's table."""
    inputs = [TABLE_SOURCES / name for name in _TABLE_INPUTS]
    return cached_folder("isa", tree_digest(*inputs), _generate)


@functools.cache
def instructions() -> tuple[Instruction, ...]:
    """Every mnemonic of the table but the aliases."""
    entries = json.loads((include_folder() / "pax_table.json").read_text())
    return tuple(Instruction(**entry | {"xlens": tuple(entry["xlens"])}) for entry in entries)


def decode(word: int) -> Instruction | None:
    """The instruction of the table that a word encodes, if any."""
    return next((entry for entry in instructions() if word & entry.mask == entry.match), None)


def source_digest() -> str:
    """The digest that a gem5 built from today's src/ carries."""
    return str(runpy.run_path(str(SRC / "source_digest.py"))["source_digest"](SRC))
