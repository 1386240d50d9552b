"""The instruction table, as the rest of paxsim needs it."""

import functools
import runpy
import subprocess
import sys
from pathlib import Path

from paxsim.errors import UsageError
from paxsim.machine import generator
from paxsim.machine.generator import Instruction
from paxsim.machine.plugins import NO_PLUGINS, Plugins, shipped_table
from paxsim.util.cache import cached_folder, digest, tree_digest
from paxsim.util.paths import SRC, TABLE_SOURCES

_TABLE_INPUTS = ("generate.py", "pax_units.py", "paxgen", "instructions")
_CUSTOM_OPCODES = (0x0B, 0x2B, 0x5B)


@functools.cache
def engine_headers() -> Path:
    """A folder with what is generated from today's shipped table, such as pax_table.hh."""

    def generate(folder: Path) -> None:
        command = [sys.executable, "-B", str(TABLE_SOURCES / "generate.py"), str(folder)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise UsageError(done.stderr.strip())

    inputs = [TABLE_SOURCES / name for name in _TABLE_INPUTS]
    return cached_folder("isa", tree_digest(*inputs), generate)


@functools.cache
def include_folder(plugins: Plugins = NO_PLUGINS) -> Path:
    """A folder with the pax.h that programs include. An edit to semantics leaves it as it is."""
    if not plugins:
        return engine_headers()
    shipped, own = shipped_table(), plugins.table
    both = generator.Table(shipped.instructions + own.instructions, shipped.aliases + own.aliases)
    text = generator.program_header(both)
    return cached_folder("isa", digest(text), lambda draft: (draft / "pax.h").write_text(text))


def instructions(plugins: Plugins = NO_PLUGINS) -> list[Instruction]:
    """Every mnemonic but the aliases. A word encodes one when `word & mask == match`."""
    return shipped_table().instructions + plugins.table.instructions


def decode(word: int, plugins: Plugins = NO_PLUGINS) -> Instruction | None:
    """The instruction that a word encodes, if it is a custom one."""
    if word & 0x7F not in _CUSTOM_OPCODES:
        return None
    return next((e for e in instructions(plugins) if word & e.mask == e.match), None)


def source_digest() -> str:
    """The digest that a gem5 built from today's src/ carries."""
    return str(runpy.run_path(str(SRC / "source_digest.py"))["source_digest"](SRC))
