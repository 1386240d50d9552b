"""What a point can measure, a module each."""

import pkgutil
from collections.abc import Collection, Hashable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from paxsim.build.toolchain import Program
from paxsim.engines.base import Engine
from paxsim.study.source import Scalar


class Measure(Protocol):
    NAMES: Collection[str]  # what an axis may be

    def prepare(
        self,
        names: Mapping[str, Scalar],
        kernel_paths: Sequence[Path],
        instructions: Sequence[Path],
    ) -> Hashable:
        """The point's validated spec. Raises Unavailable if the combination does not exist."""

    def columns(self, spec: Any, axes: Sequence[str]) -> dict[str, Any]:
        """The point's values on `axes`, however they were spelled, and its other main names."""

    def check_engine(self, spec: Any, engine: Engine) -> None:
        """Raises UsageError if the engine cannot measure the point."""

    def describe(self, spec: Any) -> dict[str, Any]:
        """All that decides the result but the programs and the engine, as JSON."""

    def build_key(self, spec: Any) -> Hashable:
        """Specs with equal keys have the same programs."""

    def programs(self, spec: Any) -> Sequence[Program]: ...

    def measure(self, spec: Any, engine: Engine, outdir: Path) -> dict[str, Any]: ...


def measure_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load_measure(name: str) -> Measure:
    return cast(Measure, import_module(f"{__name__}.{name}"))
