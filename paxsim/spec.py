"""A validated request for one run."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, cast

from paxsim.workload import catalog
from paxsim.engines.base import DEFAULT_MAX_CYCLES, Engine
from paxsim.errors import Unavailable, UsageError
from paxsim.guest.harness import MAX_DISTURB_BYTES, Call
from paxsim.machine import Machine, resolve_machine
from paxsim.workload.manifest import KEY_SCHEDULES
from paxsim.util.names import match_name, parse_hex, parse_size
from paxsim.build.toolchain import Footprint, Program

MODES = ("ecb", "ctr", "cbc")
CACHE_STATES = ("warm", "cold", "disturbed")
TABLE_LOADS = ("pti", "ptw")
DEFAULT_DISTURB_BYTES = 64 << 10


@dataclass(frozen=True)
class RunSpec:
    """Make one with `make_spec`. A key, input or IV of None means the workload's default."""

    workload: str
    op: str
    mode: str
    key_schedule: str
    isa: str
    xlen: int
    machine: Machine
    cache_state: str
    disturb_bytes: int
    table_load: str
    key: bytes | None
    input: bytes | None
    iv: bytes | None
    seed: int
    max_cycles: int
    kernel_paths: tuple[Path, ...]
    defines: tuple[tuple[str, int | str], ...] = ()

    @property
    def definition(self) -> catalog.Workload:
        return catalog.workloads(self.kernel_paths)[self.workload]

    @property
    def variant(self) -> catalog.Variant:
        return self.definition.variant(self.isa, self.xlen)

    @property
    def driver(self) -> "Driver":
        return driver_of(self.definition)

    def in_cache_state(self, call: Call) -> Call:
        """`call`, after the flush or the working set that the cache state asks for."""
        disturb = self.disturb_bytes if self.cache_state == "disturbed" else 0
        return replace(call, flush=self.cache_state == "cold", disturb=disturb)


@dataclass(frozen=True)
class Measurement:
    """What a driver found. stats.txt's first dump covers `stats_ops` operations.

    `host_seconds` is the engine's time alone. `extra` becomes further result columns.
    """

    output: bytes
    cycles_per_op: float
    instructions_per_op: float
    setup_cycles: int
    footprint: Footprint
    host_seconds: float = field(compare=False)
    stats_ops: int = 1
    extra: Mapping[str, Any] = field(default_factory=dict)


class Driver(Protocol):
    """A module that knows how to run and check one kind of workload."""

    OPS: Sequence[str]

    def check(self, spec: RunSpec) -> None: ...

    def measure(
        self, spec: RunSpec, program: Program, engine: Engine, outdir: Path
    ) -> Measurement: ...

    def probe_calls(self, spec: RunSpec, key: bytes, data: bytes) -> tuple[list[Call], Call]: ...

    def secret_sizes(self, spec: RunSpec) -> tuple[int, int]: ...


def driver_of(workload: catalog.Workload) -> Driver:
    name = match_name("driver", workload.driver, ("cipher", "curves"))
    return cast(Driver, importlib.import_module(f"paxsim.{name}"))


def parse_xlen(value: int | str) -> int:
    return int(match_name("word size", str(value).lower().removeprefix("rv"), ("64", "32")))


def make_spec(
    workload: str,
    *,
    op: str | None = None,
    mode: str = "ecb",
    key_schedule: str = "precomputed",
    isa: str = "base",
    xlen: int | str = 64,
    core: str | None = None,
    memory: str | None = None,
    settings: Mapping[str, object] | None = None,
    machine: Machine | str | Path | None = None,
    cache_state: str = "warm",
    disturb_bytes: int | str = DEFAULT_DISTURB_BYTES,
    table_load: str = "pti",
    key: bytes | str | None = None,
    input: bytes | str | None = None,
    iv: bytes | str | None = None,
    seed: int = 0,
    max_cycles: int = DEFAULT_MAX_CYCLES,
    kernel_paths: Sequence[Path | str] = (),
    defines: Mapping[str, int | str] | None = None,
) -> RunSpec:
    """Reads names as people type them, and refuses what cannot run."""
    folders = tuple(Path(folder).resolve() for folder in kernel_paths)
    definition = catalog.find_workload(workload, folders)
    isa = match_name("ISA", isa, dict.fromkeys([*definition.isas, *catalog.isas()]))
    variant = definition.variant(isa, parse_xlen(xlen))
    if isinstance(machine, Machine):
        if core or memory:
            raise UsageError("give either a resolved machine, or a core and a memory.")
        machine = machine.with_settings(settings) if settings else machine
    else:
        machine = resolve_machine(core, memory, settings, machine)
    needs = {"ptlu.sets": variant.table_sets} if variant.table_sets > 1 else {}
    spec = RunSpec(
        workload=definition.name,
        op=_op(definition, op),
        mode=match_name("mode", mode, MODES),
        key_schedule=match_name("key schedule", key_schedule, KEY_SCHEDULES),
        isa=isa,
        xlen=variant.xlen,
        machine=machine.with_defaults(variant.isa.settings | needs),
        cache_state=match_name("cache state", cache_state, CACHE_STATES),
        disturb_bytes=parse_size("--disturb-bytes", disturb_bytes),
        table_load=match_name("table load", table_load, TABLE_LOADS),
        key=None if key is None else parse_hex("the key", key),
        input=None if input is None else parse_hex("the input", input),
        iv=None if iv is None else parse_hex("the IV", iv),
        seed=seed,
        max_cycles=max_cycles,
        kernel_paths=folders,
        defines=tuple(sorted((defines or {}).items())),
    )
    _check(spec, variant)
    driver_of(definition).check(spec)
    return spec


def _op(workload: catalog.Workload, op: str | None) -> str:
    ops = driver_of(workload).OPS
    return ops[0] if op is None else match_name(f"operation of {workload.name}", op, ops)


def _check(spec: RunSpec, variant: catalog.Variant) -> None:
    kernel = f"the {spec.isa} variant of {spec.workload}"
    if spec.key_schedule not in variant.key_schedules:
        offered = {
            f"{v.name} (RV{v.xlen})": None
            for v in spec.definition.variants.values()
            if spec.key_schedule in v.key_schedules
        }
        raise Unavailable(
            f"{kernel} has no {spec.key_schedule} key schedule. "
            f"These have: {', '.join(offered) or 'none'}."
        )
    if spec.machine["ptlu.sets"] < variant.table_sets:
        raise Unavailable(f"{kernel} uses {variant.table_sets} table sets. Raise ptlu.sets.")
    if spec.cache_state != "warm" and spec.machine.memory == "perfect":
        raise Unavailable(
            f"perfect memory has no cache that could be {spec.cache_state}. "
            "Choose --memory cache or --memory scratchpad."
        )
    if not 0 < spec.disturb_bytes <= MAX_DISTURB_BYTES:
        raise UsageError(f"--disturb-bytes must be from 1 to {MAX_DISTURB_BYTES}.")
    if spec.max_cycles < 1:
        raise UsageError("--max-cycles must be at least 1.")
