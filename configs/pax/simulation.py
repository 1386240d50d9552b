"""Runs an instantiated system to its end, with checkpoints and a CPU switch on the way."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

import m5
from m5.objects import System

from pax.as_built import check_as_built
from paxsim.errors import UsageError
from paxsim.machine import Machine

# The causes of gem5's exit events. The m5 operations raise the first two as well.
CHECKPOINT = "checkpoint"
SWITCH = "switchcpu"
LIMIT = "simulate() limit reached"
EXITS = ("exiting with last active thread context", "m5_exit instruction encountered")

# gem5 restores every file's position but that of standard input.
STDIN_POSITION = "stdin-position"
# The section of a checkpoint that holds the scratchpad.
SECOND_MEMORY = "[system.physmem.store1]"
# The time between two looks at tohost is this part of the time so far, and so is the error.
TOHOST_PRECISION = 1000


@dataclass(frozen=True)
class Plan:
    """Instructions count from the start of this run."""

    checkpoint_folder: Path
    checkpoint_at: int | None = None
    switch_at: int | None = None
    restore: Path | None = None
    max_ticks: int | None = None
    # A physical address to watch, and the shortest time between two looks.
    tohost: int | None = None
    cycle_ticks: int = 1


@dataclass(frozen=True)
class Ending:
    """`how` is exit, limit, tohost (a request other than to exit), or another event's cause."""

    how: str
    code: int
    pc: int


def simulate(system: System, machine: Machine, plan: Plan) -> Ending:
    _instantiate(system, plan.restore)
    check_as_built(system, machine)
    cpu = system.first_cpu if system.cpu.switched_out else system.cpu
    for count, cause in ((plan.checkpoint_at, CHECKPOINT), (plan.switch_at, SWITCH)):
        if count is not None:
            cpu.scheduleInstStop(0, count, cause)

    deadline = min(m5.curTick() + (plan.max_ticks or m5.MaxTick), m5.MaxTick)
    while True:
        ticks = deadline - m5.curTick()
        if plan.tohost is not None:
            ticks = min(ticks, max(plan.cycle_ticks, m5.curTick() // TOHOST_PRECISION))
        event = m5.simulate(max(ticks, 1))
        cause = event.getCause()
        if cause == LIMIT and plan.tohost is not None:
            if ending := _host_request(system, plan.tohost):
                return ending
            if m5.curTick() < deadline:
                continue
        if cause == CHECKPOINT:
            _take_checkpoint(plan.checkpoint_folder)
        elif cause == SWITCH and system.cpu.switchedOut():
            m5.switchCpus(system, [(system.first_cpu, system.cpu)], verbose=False)
            m5.stats.reset()
        elif cause != SWITCH:
            how = "exit" if cause in EXITS else "limit" if cause == LIMIT else cause
            return Ending(how, event.getCode(), system.pc_reporter.pc())


def _host_request(system: System, tohost: int) -> Ending | None:
    value = system.pc_reporter.peek(tohost)
    if not value & 0xFFFF_FFFF:
        return None
    # An even value points to a system call, and the top bits name a device.
    if value % 2 == 0 or value >> 48:
        return Ending("tohost", value, system.pc_reporter.pc())
    return Ending("exit", (value & 0xFFFF_FFFF) >> 1, system.pc_reporter.pc())


def _instantiate(system: System, checkpoint: Path | None) -> None:
    if checkpoint is None:
        m5.instantiate()
        return
    if not (checkpoint / "m5.cpt").is_file():
        raise UsageError(f"{checkpoint} holds no checkpoint. Take one with --checkpoint-at.")
    has_scratchpad = SECOND_MEMORY in (checkpoint / "m5.cpt").read_text(errors="replace")
    if has_scratchpad != hasattr(system, "scratchpad"):
        memories = "scratchpad" if has_scratchpad else "perfect or cache"
        raise UsageError(f"{checkpoint} has other memories. Restore it with --memory {memories}.")
    m5.instantiate(str(checkpoint))
    with contextlib.suppress(OSError):  # a pipe or a terminal has no position
        os.lseek(0, int((checkpoint / STDIN_POSITION).read_text()), os.SEEK_SET)


def _take_checkpoint(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    m5.checkpoint(str(folder))
    with contextlib.suppress(OSError):
        (folder / STDIN_POSITION).write_text(str(os.lseek(0, 0, os.SEEK_CUR)))
