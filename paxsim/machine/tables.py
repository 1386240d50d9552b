"""Checks that a program's tables will be in the scratchpad, or can be locked in a cache."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from paxsim.errors import UsageError
from paxsim.machine.checks import defences_of
from paxsim.machine.parameters import LONGEST_LINE, SCRATCHPAD_BASE
from paxsim.util.elf import section_spans, symbol_value


def table_spans(elf: Path) -> dict[str, range]:
    """The addresses of each section of tables."""
    start, end = (symbol_value(elf, f"__tables_{edge}") for edge in ("start", "end"))
    if start is not None and end is not None:
        return {".tables": range(start, end)}
    return {n: at for n, at in section_spans(elf).items() if f"{n}.".startswith(".tables.")}


def check_tables(elf: Path, scratchpad_bytes: int) -> None:
    """A table anywhere else would be read through the cache, with no sign of it."""
    tables = table_spans(elf)
    if symbol_value(elf, "__tables_start") is not None:
        remedy = "Have paxsim build it with --memory scratchpad."
    else:
        remedy = (
            "Put every table in the section .tables, and link with "
            f"-Wl,--section-start=.tables={SCRATCHPAD_BASE:#x}."
        )
    for name, span in tables.items():
        if span and not 0 <= span.start - SCRATCHPAD_BASE < scratchpad_bytes:
            raise UsageError(
                f"{elf} has its section {name} at {span.start:#x}, outside the scratchpad. {remedy}"
            )
    size = max((span.stop - SCRATCHPAD_BASE for span in tables.values() if span), default=0)
    check_tables_size(size, scratchpad_bytes)


def protected_tables(elf: Path, machine: Mapping[str, Any]) -> list[range]:
    """What the machine's caches partition or lock."""
    defences = defences_of(machine)
    if machine["memory.kind"] != "cache" or not {"partition", "lock"} & {*defences.values()}:
        return []
    spans = [span for span in table_spans(elf).values() if span]
    for cache, defence in defences.items():
        if defence == "lock":
            check_locked_tables(spans, cache, machine[f"{cache}.size"], machine[f"{cache}.assoc"])
    return spans


def check_locked_tables(spans: Iterable[range], cache: str, size: int, assoc: int) -> None:
    """One way of each set must stay free for all other data."""
    cached = [span for span in spans if span and span.start != SCRATCHPAD_BASE]
    if not cached:
        return
    start = min(span.start for span in cached) & -LONGEST_LINE
    needed, room = max(span.stop for span in cached) - start, size - size // assoc
    if needed > room:
        raise UsageError(
            f"the tables take {needed} bytes, and {cache} can lock {room}, in all ways but one. "
            "Raise its size or its assoc."
        )


def check_tables_size(size: int, scratchpad_bytes: int) -> None:
    if size > scratchpad_bytes:
        raise UsageError(
            f"the tables take {size} bytes, and the scratchpad holds {scratchpad_bytes}. "
            f"Use --set scratchpad.size={1 << (size - 1).bit_length()}."
        )
