"""Compiles instruction files into the shared object that both engines load.

gem5's Python imports this module too, so it uses the standard library alone.
"""

import functools
import platform
import re
from collections.abc import Collection
from pathlib import Path

from paxsim.build.host import compile_for_host
from paxsim.errors import PaxsimError, RunError
from paxsim.machine import generator
from paxsim.machine.generator import Table
from paxsim.machine.plugins import InstructionError, Plugins
from paxsim.util.cache import cached_folder, digest, tree_digest
from paxsim.util.paths import SRC, TABLE_SOURCES

_LIBRARY = "plugin.so"
_CHANGING = "changing-state.txt"
_OPTIONS = (
    *("-shared", "-fPIC", "-fvisibility=hidden", "-fwrapv", "-fno-strict-aliasing"),
    "-Werror=return-type",
    # O3 runs semantics on a wrong path with any operands, where a stray write must do no harm.
    "-fsanitize=bounds,integer-divide-by-zero",
    "-fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
)


@functools.cache
def plugin_library(plugins: Plugins) -> Path:
    """Raises InstructionError, with the file and line, for a mistake in the C++."""
    return library_of(plugins.table)


def changing_state(plugins: Plugins) -> list[str]:
    """The mnemonics that change their unit's state, and do not just read it."""
    return plugin_library(plugins).with_name(_CHANGING).read_text().split()


def library_of(table: Table) -> Path:
    def build(folder: Path) -> None:
        (folder / "pax_units.hh").write_text(generator.units_header(table))
        changing = _find_changing(table, folder)
        (folder / _CHANGING).write_text(" ".join(sorted(changing)))
        if messages := _compile(table, changing, folder, "-o", _LIBRARY):
            raise _first_error(messages, table)

    key = digest(
        generator.plugin_source(table, ()), _shared_sources(), platform.machine(), *_OPTIONS
    )
    return cached_folder("plugins", key, build) / _LIBRARY


@functools.cache
def _shared_sources() -> str:
    return tree_digest(TABLE_SOURCES)


def _compile(table: Table, changing: Collection[str], folder: Path, *options: str) -> str:
    """The compiler's messages if it fails, and otherwise nothing."""
    source = generator.plugin_source(table, changing)
    done = compile_for_host("a plug-in", source, [*_OPTIONS, f"-I{SRC}", "-I.", *options], folder)
    return (done.stderr or "The compiler gave no reason.") if done.returncode else ""


def _find_changing(table: Table, folder: Path) -> set[str]:
    """The instructions that do not compile with their state const. The others only read it, and
    so need not wait for one another.
    """
    reading = [entry for entry in table.instructions if entry.uses_state]
    changing: set[str] = set()
    while reading:
        # A compiler may stop early, or report a template's error only once.
        messages = _compile(table, changing, folder, "-fsyntax-only", "-w")
        blamed = [section for section, _ in generator.places_in(messages, table)]
        if not (found := {entry.mnemonic for entry in reading if entry.section in blamed}):
            break
        changing |= found
        reading = [entry for entry in reading if entry.mnemonic not in found]
    return changing


def _first_error(messages: str, table: Table) -> PaxsimError:
    if found := re.search(r"^(.*?)\berror: (.*)", messages, re.MULTILINE):
        # For an error inside a header, GCC names the caller before it and clang after it.
        before, after = messages[: found.start()], messages[found.end() :]
        caller = re.findall(r".*required from.*", before.rpartition("In instantiation")[2])
        places = generator.places_in("\n".join([found[1], *caller, after]), table)
        if places:
            section, line = places[0]
            cause = re.sub(r" \[-[fW].*\]$", "", found[2])
            return InstructionError(f"{section.file}:{line}: [{section.name}]: C++ error: {cause}.")
    return RunError(f"the plug-in did not compile:\n{messages[:4000]}")
