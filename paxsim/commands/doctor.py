"""paxsim doctor"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from paxsim.commands import _options as option
from paxsim.commands._output import print_rows
from paxsim.errors import PaxsimError, RunError, UsageError

if TYPE_CHECKING:
    from paxsim.build.toolchain import Program
    from paxsim.engines import Engine


def command(gem5: option.Gem5 = None) -> None:
    """Check the toolchain, the built-in model and gem5, and say how to mend them."""
    from paxsim.util.paths import SRC

    checks: dict[str, Callable[[], str]] = {
        "toolchain": _toolchain,
        "clang": _clang,
        "model": _model,
        "synthesis": _synthesis,
        "gem5": lambda: _gem5(gem5),
        "EXTRAS": lambda: str(SRC),
        "cache": _cache,
    }
    rows, healthy = [], True
    for name, check in checks.items():
        try:
            rows.append((name, check()))
        except (PaxsimError, OSError) as error:
            rows.append((name, f"PROBLEM: {error}"))
            healthy = False
    print_rows(rows)
    raise typer.Exit(0 if healthy else 1)


def _toolchain() -> str:
    from paxsim.build.compiler import check_toolchain, compiler_version

    check_toolchain()
    _trial_programs()
    return f"{compiler_version()}, with picolibc for RV32 and RV64"


def _clang() -> str:
    """Only --compiler clang needs it, so its lack is no problem."""
    from paxsim.build.clang import clang_version

    try:
        return clang_version()
    except UsageError as error:
        return f"optional: {error}"


def _synthesis() -> str:
    from paxsim.cost.flow import installed_flow
    from paxsim.cost.tools import MissingTool

    flow = installed_flow()
    return flow.library.name if flow.liberty else f"optional: {MissingTool(flow.lack)}"


def _trial_programs() -> "list[Program]":
    from paxsim.build.toolchain import build_program
    from paxsim.util.paths import HARNESS

    return [build_program([HARNESS / "trial.c"], xlen) for xlen in (32, 64)]


def _try(engine: "Engine") -> str:
    """Runs a program that uses the C library. Returns a note if there is none to run."""
    from paxsim.engines import Job
    from paxsim.machine import resolve_machine
    from paxsim.util.outfolder import folder_or_scratch

    try:
        programs = _trial_programs()
    except PaxsimError:
        return " It was not tried, for lack of a toolchain."
    for program in programs:
        job = Job(program.elf, program.xlen, resolve_machine(), max_cycles=1_000_000)
        with folder_or_scratch(None) as folder:
            printed = engine.run(job, folder).stdout
        if printed != b"42\n":
            raise RunError(
                f"a trial RV{program.xlen} program printed {printed!r}, not 42, on {engine.name}. "
                "The toolchain's C library may be one that paxsim does not know."
            )
    return ""


def _model() -> str:
    from paxsim.engines.model import ModelEngine

    binary = ModelEngine().binary
    untried = _try(ModelEngine())
    return f"compiled: {binary}.{untried}" if untried else f"ready: {binary}"


def _cache() -> str:
    from paxsim.util.cache import cache_root, spare_root, writable_area

    if writable_area("programs").is_relative_to(spare_root()):
        return f"{cache_root()}, which cannot be written, so new entries go to {spare_root()}"
    return str(cache_root())


def _gem5(path: Path | None) -> str:
    from paxsim.engines.gem5 import Gem5Engine, find_gem5, inspect_gem5

    found = find_gem5(path)
    if found is None:
        return (
            "not found, so runs use the built-in model. To add it, give the EXTRAS folder below to "
            "your gem5's build, then put gem5.opt on PATH or set PAXSIM_GEM5."
        )
    info = inspect_gem5(found)
    summary = f"{info.state}: {info.path}, version {info.version}. {info.remedy}".strip()
    if info.state != "fresh":
        raise UsageError(summary)
    return summary + _try(Gem5Engine(info))
