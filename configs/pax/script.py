"""Runs a user's machine script, and makes its system ready for a measurement."""

from __future__ import annotations

import runpy
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from m5.objects import System

from pax import settings
from pax.extension import add_pax, has_pax
from pax.fabric import add_fabric
from pax.hierarchy import running_cpus
from pax.program import PROGRAM_NAME, Executable
from pax.scratchpad import add_scratchpad, scratchpad_of
from pax.system import VECTOR_BITS
from paxsim.errors import PaxsimError, UsageError
from paxsim.machine import Machine
from paxsim.machine.script import SCRIPT, hook_of


def customise(system: System, machine: Machine) -> None:
    advice = f" It was given the {machine.core} core and {machine.memory} memory."
    result = _call_hook(Path(machine[SCRIPT]), system, advice)
    if result is not None and result is not system:
        raise UsageError(
            f"{machine[SCRIPT]}: customise must edit the system that it is given. "
            "To return another, define build(program) instead."
        )


def build(machine: Machine, program: Executable, arguments: Sequence[str]) -> System:
    """Adds what the run asks for and the script left out, PAX among it."""
    script = Path(machine[SCRIPT])
    settings.run_machine = machine
    system = _call_hook(script, str(program.path))
    if not isinstance(system, System):
        raise UsageError(f"{script}: build must return a System or a board, not {system!r}.")
    cpu = next(iter(running_cpus(system)), None)
    process = cpu.workload[0] if cpu and len(cpu.workload) else None
    if not cpu or not process or Path(process.executable or process.cmd[0]) != program.path:
        raise UsageError(f"{script}: the first CPU must run the program that build is given.")
    process.executable, process.cmd = str(program.path), [PROGRAM_NAME, *arguments]
    if not has_pax(cpu):
        add_pax(system, cpu)
    _fit_to_program(cpu, program)
    if machine.memory == "scratchpad" and not scratchpad_of(system, cpu):
        add_scratchpad(system, cpu)
    if machine["fabric.stripes"] and not cpu.decoder[0].coprocessor:
        add_fabric(system, cpu)
    return system


def _fit_to_program(cpu: Any, program: Executable) -> None:
    cpu.isa[0].riscv_type, cpu.isa[0].vlen = f"RV{program.xlen}", VECTOR_BITS
    if cpu.decoder[0].ptlu:
        cpu.decoder[0].ptlu.preload_tables = program.xlen // 8


def _call_hook(script: Path, argument: object, advice: str = "") -> Any:
    sys.path.insert(0, str(script.parent))
    sys.argv, sys.dont_write_bytecode = [str(script)], True
    try:
        hook: Callable[[object], Any] = runpy.run_path(str(script))[hook_of(script)]
        return hook(argument)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).parent == script.parent]
        place = f"{own[-1].filename}:{own[-1].lineno}" if own else str(script)
        if isinstance(error, SystemExit):
            cause = "it stopped gem5, whose log says why"
        else:
            kind = "" if isinstance(error, PaxsimError) else f"{type(error).__name__}: "
            cause = kind + " ".join(str(error).split()).rstrip(".")
        advice = advice if isinstance(error, AttributeError) else ""
        raise UsageError(f"{place}: {cause}.{advice}") from None
