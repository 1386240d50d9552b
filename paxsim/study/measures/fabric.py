"""A point as `paxsim fabric` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from paxsim.engines.base import Engine
from paxsim.fabric import FabricSpec, make_fabric_spec, run_fabric
from paxsim.fabric.jobs import guest_program
from paxsim.study import values
from paxsim.study.source import Scalar
from paxsim.build.toolchain import Program

_MAIN = ("workload", "mapping", "fabric.stripes", "fabric.ports", "core", "memory")
_WORDS = ("mapping", "key", "input")
_NUMBERS = ("max_cycles",)
NAMES = ("workload", *_WORDS, *_NUMBERS, *values.MACHINE_NAMES)


def prepare(names: Mapping[str, Scalar], kernel_paths: Sequence[Path]) -> FabricSpec:
    options = values.options(names, _WORDS, _NUMBERS)
    return make_fabric_spec(str(names["workload"]), **options, machine=values.machine_of(names))


def columns(spec: FabricSpec, axes: Sequence[str]) -> dict[str, Any]:
    known = vars(spec) | {"workload": spec.function.name} | values.machine_columns(spec.machine)
    return values.selected(known, (*axes, *_MAIN))


def describe(spec: FabricSpec) -> dict[str, Any]:
    return values.selected(vars(spec), _WORDS) | {
        "workload": spec.function.name,
        "machine": values.machine_content(spec.machine),
    }


def build_key(spec: FabricSpec) -> Hashable:
    return spec.function.instruction_bytes


def programs(spec: FabricSpec) -> list[Program]:
    return [guest_program(instruction_bytes=spec.function.instruction_bytes)]


def measure(spec: FabricSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    return run_fabric(spec, engine, outdir).as_dict()
