"""A point as `paxsim fabric` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from paxsim.build.toolchain import Program
from paxsim.engines.base import Engine
from paxsim.fabric import FabricSpec, make_fabric_spec, run_fabric
from paxsim.fabric.jobs import guest_program
from paxsim.fabric.options import FabricOptions
from paxsim.study import values
from paxsim.study.source import Scalar

_MAIN = ("workload", "mapping", "fabric.stripes", "fabric.ports", "core", "memory")
NAMES = values.axes_of(FabricOptions)


def prepare(
    names: Mapping[str, Scalar], kernel_paths: Sequence[Path], instructions: Sequence[Path]
) -> FabricSpec:
    return make_fabric_spec(**values.options(FabricOptions, names), instructions=instructions)


def columns(spec: FabricSpec, axes: Sequence[str]) -> dict[str, Any]:
    return values.columns(spec, (*axes, *_MAIN))


def check_engine(spec: FabricSpec, engine: Engine) -> None:
    engine.check_machine(spec.machine.values)


def describe(spec: FabricSpec) -> dict[str, Any]:
    return values.description(FabricOptions, spec, spec.machine)


def build_key(spec: FabricSpec) -> Hashable:
    return spec.function.instruction_bytes


def programs(spec: FabricSpec) -> list[Program]:
    return [guest_program(instruction_bytes=spec.function.instruction_bytes)]


def measure(spec: FabricSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    return run_fabric(spec, engine, outdir).as_dict()
