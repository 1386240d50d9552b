"""A point as `paxsim run` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paxsim.build.toolchain import Program
from paxsim.cost.areas import published_area
from paxsim.engines.base import Engine
from paxsim.machine import resolve_machine
from paxsim.run.cost import needs_of
from paxsim.run.measure import run_workload
from paxsim.run.options import RunOptions
from paxsim.run.request import make_spec
from paxsim.spec import RunSpec, program_for
from paxsim.study import values
from paxsim.study.source import Scalar

MAIN_COLUMNS = ("workload", "isa", "xlen", "core", "memory")
NAMES = values.axes_of(RunOptions)
_ANY_MACHINE = resolve_machine()


def prepare(
    names: Mapping[str, Scalar], kernel_paths: Sequence[Path], instructions: Sequence[Path]
) -> RunSpec:
    options = values.options(RunOptions, names)
    return make_spec(**options, kernel_paths=kernel_paths, instructions=instructions)


def columns(spec: RunSpec, axes: Sequence[str]) -> dict[str, Any]:
    return values.columns(spec, (*axes, *MAIN_COLUMNS))


def check_engine(spec: RunSpec, engine: Engine) -> None:
    engine.check_machine(spec.machine.values)


def describe(spec: RunSpec) -> dict[str, Any]:
    variant = spec.variant
    return values.description(RunOptions, spec, spec.machine) | {
        **spec.kind.describe(spec),
        "blocks_in_flight": variant.blocks_in_flight,
        "table_sets": variant.table_sets,
        "units": variant.isa.units,
        **_unmeasured_columns(spec),
    }


def build_key(spec: RunSpec) -> Hashable:
    scratchpad = spec.machine.memory == "scratchpad" and spec.machine["scratchpad.size"]
    return replace(spec, machine=_ANY_MACHINE, seed=0), scratchpad, spec.machine.plugins


def programs(spec: RunSpec) -> list[Program]:
    return [program_for(each) for each in (spec, *spec.kind.references(spec))]


def measure(spec: RunSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    result = run_workload(spec, engine, outdir).as_dict() | _unmeasured_columns(spec)
    return result | ({"area_um2": None} if needs_of(spec).exceeds_isa else {})


def _unmeasured_columns(spec: RunSpec) -> dict[str, Any]:
    variant = spec.variant
    word_bits = variant.isa.word_bits or spec.xlen
    return {
        "workload_title": spec.definition.title,
        "word_bits": word_bits,
        "area_um2": published_area(spec.machine, variant.isa_name, variant.isa.units, word_bits),
    }
