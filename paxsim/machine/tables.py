"""Checks that a program's tables will be in the scratchpad."""

from __future__ import annotations

from pathlib import Path

from paxsim.errors import UsageError
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.util.elf import section_spans, symbol_value


def check_tables(elf: Path, scratchpad_bytes: int) -> None:
    """A table anywhere else would be read through the cache, with no sign of it."""
    start, end = (symbol_value(elf, f"__tables_{edge}") for edge in ("start", "end"))
    if start is not None and end is not None:
        tables = {".tables": range(start, end)}
        remedy = "Have paxsim build it with --memory scratchpad."
    else:
        tables = {n: at for n, at in section_spans(elf).items() if f"{n}.".startswith(".tables.")}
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


def check_tables_size(size: int, scratchpad_bytes: int) -> None:
    if size > scratchpad_bytes:
        raise UsageError(
            f"the tables take {size} bytes, and the scratchpad holds {scratchpad_bytes}. "
            f"Use --set scratchpad.size={1 << (size - 1).bit_length()}."
        )
