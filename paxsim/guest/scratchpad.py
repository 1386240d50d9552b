"""Times the copy of a kernel's tables from memory into the scratchpad."""

from collections.abc import Sequence
from pathlib import Path

from paxsim.build.toolchain import Program
from paxsim.guest.bench import Bench
from paxsim.guest.harness import Call
from paxsim.guest.steady import Timing
from paxsim.guest.tables import Survey
from paxsim.machine import Machine
from paxsim.util.paths import HARNESS

COPY = "harness_copy_spans"
PHASE = "scratchpad"
# Where the start-up code finds the tables, and where the kernel reads them.
IMAGE, TABLES = "__data_start", "__tables_start"

_PASS_BYTES = 256


def sources_for(machine: Machine) -> list[Path]:
    return [HARNESS / "scratchpad_load.S"] if machine.memory == "scratchpad" else []


def spans_of(bench: Bench, found: Survey) -> list[range]:
    """The offsets, in whole words, of the scratchpad's tables that are read and never written."""
    if bench.machine.memory != "scratchpad":
        return []
    base, word = bench.program.symbols[TABLES], bench.program.xlen // 8
    spans: list[range] = []
    for table in found.tables:
        if table.place == "tables" and not table.is_written:
            start, stop = (table.start - base) & -word, (table.stop - base + word - 1) & -word
            if spans and start <= spans[-1].stop:
                start = spans.pop().start
            spans.append(range(start, stop))
    return spans


def words_of(spans: Sequence[range], source: str, target: str) -> list[tuple[str, int]]:
    """What COPY takes, each word as a symbol and an offset from it."""
    return [
        word
        for span in spans
        for word in (
            (source, span.start),
            (target, span.start),
            (source, span.stop - len(span) % _PASS_BYTES),
            (source, span.stop),
        )
    ]


def _copy(program: Program, spans: Sequence[range], source: str, target: str) -> Call:
    addresses = (program.symbols[name] + offset for name, offset in words_of(spans, source, target))
    return Call(
        COPY, b"".join(at.to_bytes(program.xlen // 8, "little") for at in addresses), len(spans)
    )


def image_calls(program: Program, spans: Sequence[range]) -> list[Call]:
    """A constructor may have filled a table before `main`. These put that in the image too."""
    has_constructors = program.symbols["__init_array_start"] != program.symbols["__init_array_end"]
    return [_copy(program, spans, TABLES, IMAGE)] if spans and has_constructors else []


def load_calls(bench: Bench, found: Survey, spans: Sequence[range]) -> list[Call]:
    """The phase PHASE. As with the PTLU, one load warms the machine and the next is timed."""
    if not spans:
        return []
    load = _copy(bench.program, spans, IMAGE, TABLES)
    return [*image_calls(bench.program, spans), load, found.in_cache_state(bench, load)]


def load_cycles(run: Timing) -> int:
    replies = run.replies[PHASE]
    return replies[-1].cycles - run.replies["empty"][-1].cycles if replies else 0


def load_functions(run: Timing) -> list[str]:
    return [COPY] if run.calls[PHASE] else []
