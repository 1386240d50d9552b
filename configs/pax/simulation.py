"""Runs an instantiated system to its end, with checkpoints and a CPU switch on the way."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import m5
from m5.objects import System

from pax.checkpoints import take_checkpoint
from pax.hierarchy import clock_of, period_of, running_cpus
from pax.program import Executable, tohost_address
from paxsim.errors import RunError

# The causes of gem5's exit events. The m5 operations raise the first two as well.
CHECKPOINT = "checkpoint"
SWITCH = "switchcpu"
LIMIT = "simulate() limit reached"
EXITS = ("exiting with last active thread context", "m5_exit instruction encountered")

# The time between two looks at tohost is this part of the time so far, and so is the error.
TOHOST_PRECISION = 1000
# An observer would wait for ever for a program that has left, which shows as this long a silence.
SILENT_CYCLES = 1_000_000


@dataclass(frozen=True)
class Plan:
    """Instructions count from the start of this run."""

    program: Executable
    checkpoint_folder: Path
    checkpoint_at: int | None
    switch_at: int | None
    # Without a count, the program's own m5 operation must ask for it.
    needs_checkpoint: bool
    needs_switch: bool
    max_cycles: int | None
    has_observer: bool = False


@dataclass(frozen=True)
class Ending:
    """`how` is exit, limit, tohost (a request other than to exit), or another event's cause."""

    how: str
    code: int
    pc: int


def simulate(system: System, plan: Plan) -> Ending:
    cpu = running_cpus(system)[0]
    for count, cause in ((plan.checkpoint_at, CHECKPOINT), (plan.switch_at, SWITCH)):
        if count is not None:
            cpu.scheduleInstStop(0, count, cause)
    events: set[str] = set()
    ending = _run_to_end(system, plan, period_of(clock_of(cpu)), events)
    if ending.how == "exit":
        _check_carried_out(plan, events)
    return ending


def _run_to_end(system: System, plan: Plan, cycle_ticks: int, events: set[str]) -> Ending:
    tohost = tohost_address(plan.program, system)
    allowed = plan.max_cycles * cycle_ticks if plan.max_cycles else m5.MaxTick
    deadline = min(m5.curTick() + allowed, m5.MaxTick)
    while True:
        ticks = deadline - m5.curTick()
        if tohost is not None:
            ticks = min(ticks, max(cycle_ticks, m5.curTick() // TOHOST_PRECISION))
        elif plan.has_observer:
            ticks, done = min(ticks, SILENT_CYCLES * cycle_ticks), system.cpu.getCurrentInstCount(0)
        event = m5.simulate(max(ticks, 1))
        cause = event.getCause()
        if cause == LIMIT and tohost is None and m5.curTick() < deadline:
            if done == system.cpu.getCurrentInstCount(0):
                return Ending("exit", 1, system.pc_reporter.pc())
            continue
        if cause == LIMIT and tohost is not None:
            if ending := _host_request(system, tohost):
                return ending
            if m5.curTick() < deadline:
                continue
        if cause == CHECKPOINT:
            take_checkpoint(plan.checkpoint_folder, plan.program)
        elif cause == SWITCH and plan.needs_switch and SWITCH not in events:
            m5.switchCpus(system, [(system.first_cpu, system.cpu)], verbose=False)
            m5.stats.reset()
        elif cause != SWITCH:
            how = "exit" if cause in EXITS else "limit" if cause == LIMIT else cause
            return Ending(how, event.getCode(), system.pc_reporter.pc())
        events.add(cause)


def _host_request(system: System, tohost: int) -> Ending | None:
    value = system.pc_reporter.peek(tohost)
    if not value & 0xFFFF_FFFF:
        return None
    # An even value points to a system call, and the top bits name a device.
    if value % 2 == 0 or value >> 48:
        return Ending("tohost", value, system.pc_reporter.pc())
    return Ending("exit", (value & 0xFFFF_FFFF) >> 1, system.pc_reporter.pc())


def _check_carried_out(plan: Plan, events: set[str]) -> None:
    if plan.needs_switch and SWITCH not in events:
        raise RunError(
            "the program ended before the switch, so the core never ran. Lower --switch-at."
        )
    if plan.needs_checkpoint and CHECKPOINT not in events:
        is_stale = (plan.checkpoint_folder / "m5.cpt").exists()
        raise RunError(
            "the program ended before the checkpoint, so none was taken. Lower --checkpoint-at."
            + (f" The one in {plan.checkpoint_folder} is an earlier run's." if is_stale else "")
        )
