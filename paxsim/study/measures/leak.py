"""A point as `paxsim leak` measures it."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from paxsim.engines.base import Engine
from paxsim.errors import UsageError
from paxsim.leak import LeakSpec, make_leak_spec, run_leak
from paxsim.leak.observer import leak_program
from paxsim.study import values
from paxsim.study.measures import run
from paxsim.study.source import Scalar
from paxsim.build.toolchain import Program

_WORDS = (
    *("workload", "test", "vary", "last_round", "isa", "xlen", "op", "key_schedule", "table_load"),
    *("cache_state", "disturb_bytes", "key", "input", "core", "memory", "machine"),
)
_NUMBERS = ("samples", "keys", "table_offset", "seed", "max_cycles")
NAMES = tuple(dict.fromkeys((*_WORDS, *_NUMBERS, "noise", *values.MACHINE_NAMES)))


def _own_names(spec: LeakSpec) -> dict[str, Any]:
    return {name: value for name, value in vars(spec).items() if name != "run"}


def prepare(names: Mapping[str, Scalar], kernel_paths: Sequence[Path]) -> LeakSpec:
    options = values.options(names, _WORDS, _NUMBERS)
    noise = names.get("noise", 0)
    if isinstance(noise, str | bool):
        raise UsageError(f"noise must be a number of cycles, not {noise!r}.")
    settings = {
        k: str(v) for k, v in names.items() if k in values.MACHINE_NAMES and k not in options
    }
    return make_leak_spec(**options, noise=noise, settings=settings, kernel_paths=kernel_paths)


def columns(spec: LeakSpec, axes: Sequence[str]) -> dict[str, Any]:
    own = _own_names(spec)
    victim = run.columns(spec.run, [axis for axis in axes if axis not in own])
    return victim | {name: own[name] for name in (*axes, "test") if name in own}


def describe(spec: LeakSpec) -> dict[str, Any]:
    return run.describe(spec.run) | _own_names(spec)


def build_key(spec: LeakSpec) -> Hashable:
    return run.build_key(spec.run), spec.test == "residue"


def programs(spec: LeakSpec) -> list[Program]:
    return [leak_program(spec), *run.programs(spec.run)]


def measure(spec: LeakSpec, engine: Engine, outdir: Path) -> dict[str, Any]:
    return run_leak(spec, engine, outdir).as_dict()
