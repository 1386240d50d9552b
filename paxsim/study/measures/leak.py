"""A point as `paxsim leak` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from paxsim.build.toolchain import Program
from paxsim.engines.base import Engine
from paxsim.leak import LeakSpec, make_leak_spec, run_leak
from paxsim.leak.observer import observer_sources
from paxsim.leak.options import LeakOptions
from paxsim.spec import program_for
from paxsim.study import values
from paxsim.study.measures import run
from paxsim.study.source import Scalar

NAMES = values.axes_of(LeakOptions)


def prepare(
    names: Mapping[str, Scalar], kernel_paths: Sequence[Path], instructions: Sequence[Path]
) -> LeakSpec:
    options = values.options(LeakOptions, names)
    return make_leak_spec(**options, kernel_paths=kernel_paths, instructions=instructions)


def columns(spec: LeakSpec, axes: Sequence[str]) -> dict[str, Any]:
    return values.columns(spec, (*axes, *run.MAIN_COLUMNS, "test"))


def check_engine(spec: LeakSpec, engine: Engine) -> None:
    engine.check_machine(spec.run.machine.values)
    engine.check_observer(spec.observer)


def describe(spec: LeakSpec) -> dict[str, Any]:
    return run.describe(spec.run) | values.description(LeakOptions, spec, spec.run.machine)


def build_key(spec: LeakSpec) -> Hashable:
    return run.build_key(spec.run), *observer_sources(spec)


def programs(spec: LeakSpec) -> list[Program]:
    return [program_for(spec.run, observer_sources(spec)), *run.programs(spec.run)]


def measure(spec: LeakSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    return run_leak(spec, engine, outdir).as_dict()
