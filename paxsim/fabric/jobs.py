"""Has the guest program (workloads/fabric/main.c) configure and use the fabric."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from paxsim.build.toolchain import Program, build_program
from paxsim.engines.base import Engine, Job
from paxsim.errors import RunError
from paxsim.machine import Machine
from paxsim.machine.options import DEFAULT_MAX_CYCLES
from paxsim.util.paths import WORKLOADS

_REQUEST = struct.Struct("<5I")
_COUNTS = struct.Struct("<8Q")
_SMALLEST_BUFFER = 256 << 10
_SPARE_BYTES = 256  # for the custom instruction's last batch


class Kind(IntEnum):
    CONFIGURE = 0
    STREAM = 1
    APPLY = 2
    APPLY_CHAINED = 3


@dataclass(frozen=True)
class FabricJob:
    kind: Kind
    data: bytes = b""
    blocks: int = 0
    out_bytes: int = 0
    stats: bool = False


class Reply(NamedTuple):
    """All but the output and the core's cycles are the fabric's counters, over the job."""

    output: bytes
    core_cycles: int
    configuration_clocks: int
    stream_clocks: int
    port_stall_clocks: int
    memory_stall_clocks: int
    first_block_clocks: int
    blocks: int
    scratchpad_reads: int


def guest_program(
    xlen: int = 64, instruction_bytes: tuple[int, int] = (1, 1), largest_job: int = 0
) -> Program:
    """`instruction_bytes` are the sizes of the custom instruction's input and output."""
    defines = {
        "BUFFER_BYTES": max(_SMALLEST_BUFFER, 1 << (largest_job + _SPARE_BYTES).bit_length()),
        "IN_BYTES": instruction_bytes[0],
        "OUT_BYTES": instruction_bytes[1],
    }
    return build_program([WORKLOADS / "fabric" / "main.c"], xlen, defines=defines)


def run_jobs(
    jobs: Sequence[FabricJob],
    machine: Machine,
    engine: Engine,
    outdir: Path,
    *,
    xlen: int = 64,
    instruction_bytes: tuple[int, int] = (1, 1),
    max_cycles: int = DEFAULT_MAX_CYCLES,
) -> list[Reply]:
    largest = max(max(len(job.data), job.out_bytes) for job in jobs)
    program = guest_program(xlen, instruction_bytes, largest)
    request = b"".join(
        _REQUEST.pack(job.kind, job.blocks, len(job.data), job.out_bytes, job.stats) + job.data
        for job in jobs
    )
    outcome = engine.run(Job(program.elf, xlen, machine, request, max_cycles=max_cycles), outdir)
    if outcome.exit_code or len(outcome.stdout) != sum(_COUNTS.size + j.out_bytes for j in jobs):
        raise RunError(f"the fabric's program ended early, with status {outcome.exit_code}.")
    replies, end = [], 0
    for job in jobs:
        counts = _COUNTS.unpack_from(outcome.stdout, end)
        end += _COUNTS.size + job.out_bytes
        replies.append(Reply(outcome.stdout[end - job.out_bytes : end], *counts))
    return replies
