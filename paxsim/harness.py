"""Has the guest's harness (workloads/harness/main.c) call and time functions."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paxsim.engines.base import DEFAULT_MAX_CYCLES, Engine, Job, Outcome
from paxsim.errors import RunError
from paxsim.machine import Machine
from paxsim.outfolder import folder_or_scratch
from paxsim.toolchain import Program

BUFFER_BYTES = 64 << 10
MAX_DISTURB_BYTES = 2 << 20

_REQUEST = struct.Struct("<8I")
_REPLY = struct.Struct("<2Q")


@dataclass(frozen=True)
class Call:
    """function(data, count, out, iv), after an optional flush or a disturbing working set."""

    function: str
    data: bytes = b""
    count: int = 0
    out_bytes: int = 0
    flush: bool = False
    disturb: int = 0
    stats: bool = False


@dataclass(frozen=True)
class Reply:
    output: bytes
    cycles: int
    instructions: int


NOTHING = Call("harness_nothing")


def job_for(
    program: Program, calls: Sequence[Call], machine: Machine, max_cycles: int = DEFAULT_MAX_CYCLES
) -> Job:
    request = bytearray()
    for call in calls:
        if call.function not in program.symbols:
            raise RunError(f"the kernel does not define {call.function}.")
        if max(len(call.data), call.out_bytes) > BUFFER_BYTES:
            raise ValueError(f"a call takes and gives at most {BUFFER_BYTES} bytes")
        request += _REQUEST.pack(
            program.symbols[call.function],
            call.count,
            len(call.data),
            call.out_bytes,
            machine["cache.line"],
            call.flush,
            call.disturb,
            call.stats,
        )
        request += call.data
    return Job(program.elf, program.xlen, machine, bytes(request), max_cycles=max_cycles)


def replies_in(outcome: Outcome, calls: Sequence[Call]) -> list[Reply]:
    expected = sum(_REPLY.size + call.out_bytes for call in calls)
    if outcome.exit_code or len(outcome.stdout) != expected:
        raise RunError(
            f"the kernel ended with status {outcome.exit_code} after writing "
            f"{len(outcome.stdout)} of {expected} bytes. A kernel must neither exit nor print."
        )
    replies, offset = [], 0
    for call in calls:
        cycles, instructions = _REPLY.unpack_from(outcome.stdout, offset)
        offset += _REPLY.size + call.out_bytes
        replies.append(
            Reply(outcome.stdout[offset - call.out_bytes : offset], cycles, instructions)
        )
    return replies


def run_calls(
    program: Program,
    calls: Sequence[Call],
    machine: Machine,
    engine: Engine,
    outdir: Path | None = None,
    max_cycles: int = DEFAULT_MAX_CYCLES,
) -> list[Reply]:
    """One reply a call. Its counts include the timing code, which NOTHING measures."""
    with folder_or_scratch(outdir) as folder:
        return replies_in(engine.run(job_for(program, calls, machine, max_cycles), folder), calls)
