"""One checked measurement of one kernel on one machine."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paxsim.engines.base import Engine
from paxsim.workload.kernels import program_for
from paxsim.util.outfolder import folder_or_scratch
from paxsim.spec import RunSpec
from paxsim.stats.stalls import instruction_mix, stall_breakdown

__all__ = ["RunResult", "program_for", "run_workload"]


@dataclass(frozen=True)
class RunResult:
    engine: str
    workload: str
    op: str
    mode: str
    key_schedule: str
    isa: str
    xlen: int
    core: str
    memory: str
    cache_state: str
    table_load: str
    settings: str
    output: str
    cycles_per_op: float
    instructions_per_op: float
    setup_cycles: int
    op_bytes: int
    blocks_in_flight: int
    table_sets: int
    code_bytes: int
    table_bytes: int
    stats_ops: int
    host_seconds: float
    extra: Mapping[str, Any]

    def as_dict(self) -> dict[str, Any]:
        """Flat, as `paxsim run --json` prints it."""
        columns = asdict(self)
        extra: dict[str, Any] = columns.pop("extra")
        return columns | extra


def run_workload(spec: RunSpec, engine: Engine, outdir: Path | None = None) -> RunResult:
    """Raises RunError if the output is wrong. `outdir` keeps stats.txt and the engine's logs."""
    program = program_for(spec)
    with folder_or_scratch(outdir) as folder:
        measured = spec.driver.measure(spec, program, engine, folder)
        breakdowns = _breakdowns(folder / "stats.txt", measured.stats_ops)
    return RunResult(
        engine=engine.name,
        workload=spec.workload,
        op=spec.op,
        mode=spec.mode,
        key_schedule=spec.key_schedule,
        isa=spec.isa,
        xlen=spec.xlen,
        core=spec.machine.core,
        memory=spec.machine.memory,
        cache_state=spec.cache_state,
        table_load=spec.table_load,
        settings=" ".join(f"{key}={value}" for key, value in sorted(spec.machine.settings.items())),
        output=measured.output.hex(),
        cycles_per_op=round(measured.cycles_per_op, 4),
        instructions_per_op=round(measured.instructions_per_op, 4),
        setup_cycles=measured.setup_cycles,
        op_bytes=spec.definition.block_bytes,
        blocks_in_flight=spec.variant.blocks_in_flight,
        table_sets=spec.variant.table_sets,
        code_bytes=measured.footprint.code_bytes,
        table_bytes=measured.footprint.table_bytes,
        stats_ops=measured.stats_ops,
        host_seconds=round(measured.host_seconds, 3),
        extra={**measured.extra, **breakdowns},
    )


def _breakdowns(stats: Path, ops: int) -> dict[str, float]:
    """Cycles by their use and instructions by their unit, an operation of the timed call."""
    parts: dict[str, Mapping[str, float]] = {
        "stall": stall_breakdown(stats),
        "mix": instruction_mix(stats),
    }
    return {
        f"{prefix}_{name}": round(count / ops, 3)
        for prefix, counts in parts.items()
        for name, count in counts.items()
    }
