"""A point as `paxsim run` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paxsim.engines.base import Engine
from paxsim.machine import resolve_machine
from paxsim.cost.areas import published_area
from paxsim.run.measure import program_for, run_workload
from paxsim.spec import RunSpec, make_spec
from paxsim.study import values
from paxsim.study.source import Scalar
from paxsim.build.toolchain import Program

_MAIN = ("workload", "isa", "xlen", "core", "memory")
_WORDS = (
    *("workload", "isa", "xlen", "op", "mode", "key_schedule", "table_load"),
    *("cache_state", "disturb_bytes", "key", "input", "iv"),
)
_NUMBERS = ("seed", "max_cycles")
NAMES = (*_WORDS, *_NUMBERS, *values.MACHINE_NAMES)

_ANY_MACHINE = resolve_machine()


def prepare(names: Mapping[str, Scalar], kernel_paths: Sequence[Path]) -> RunSpec:
    options = values.options(names, _WORDS, _NUMBERS)
    return make_spec(**options, machine=values.machine_of(names), kernel_paths=kernel_paths)


def columns(spec: RunSpec, axes: Sequence[str]) -> dict[str, Any]:
    known = vars(spec) | values.machine_columns(spec.machine)
    return values.selected(known, (*axes, *_MAIN))


def describe(spec: RunSpec) -> dict[str, Any]:
    # Where the kernels lie does not matter, and the limit cannot change a run that ends.
    names = {k: v for k, v in vars(spec).items() if k not in ("kernel_paths", "max_cycles")}
    workload, variant = spec.definition, spec.variant
    answer = workload.known_answer.model_dump(exclude={"source"})
    return values.json_values(names) | {
        "machine": values.machine_content(spec.machine),
        "known_answer": values.json_values(answer),
        "block_bytes": workload.block_bytes,
        "blocks_in_flight": variant.blocks_in_flight,
        "table_sets": variant.table_sets,
        "units": variant.isa.units,
        **_unmeasured_columns(spec),
    }


def build_key(spec: RunSpec) -> Hashable:
    scratchpad = spec.machine.memory == "scratchpad" and spec.machine["scratchpad.size"]
    return replace(spec, machine=_ANY_MACHINE, seed=0), scratchpad


def programs(spec: RunSpec) -> list[Program]:
    """The kernel, and the base kernel that its output is checked against."""
    variants = spec.definition.variants
    base = variants.get(("base", 64)) or variants.get(("base", 32)) or spec.variant
    reference = replace(
        spec,
        isa=base.name,
        xlen=base.xlen,
        key_schedule=base.key_schedules[0],
        table_load="pti",
        defines=(),
        machine=_ANY_MACHINE,
    )
    return [program_for(spec), program_for(reference)]


def measure(spec: RunSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    return run_workload(spec, engine, outdir).as_dict() | _unmeasured_columns(spec)


def _unmeasured_columns(spec: RunSpec) -> dict[str, Any]:
    variant = spec.variant
    return {
        "workload_title": spec.definition.title,
        "word_bits": variant.isa.word_bits or spec.xlen,
        "area_um2": published_area(spec.machine, variant),
    }
