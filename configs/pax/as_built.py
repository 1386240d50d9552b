"""Reads the machine back from what gem5 built, and refuses one that was not asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from m5.objects import BaseCPU, BaseMinorCPU, BaseO3CPU, PaxDecoder, System
from m5.params import isNullPointer
from m5.pax_units import OP_CLASSES
from m5.SimObject import SimObject

from pax.fabric import FABRIC_COUNTS
from pax.gem5_versions import has_parameter, ignored_pool, issue_queues, size_parameter
from pax.memory import L1_HEAD_START, PREFETCHERS, REPLACEMENT_POLICIES, UNCORE_CYCLES, core_period
from pax.minor import minor_units
from pax.o3 import o3_units
from pax.units import LDEXSC_CLASS, Unit, compute_units, crypto_units
from paxsim.errors import RunError, UsageError
from paxsim.machine import Machine

# Keys of machine parameters, each with the value that gem5 has for it.
Facts = Iterator[tuple[str, object]]


def check_as_built(system: System, machine: Machine) -> None:
    """Call it after m5.instantiate(), on a system that build_system made of `machine`."""
    facts = [*_core(system.cpu, machine), *_memory(system, machine), *_extension(system, machine)]
    for key, built in facts:
        if built != machine[key]:
            raise RunError(
                f"gem5 built a machine with {key} = {built}, where {machine[key]} was asked for. "
                "Use a gem5 that paxsim is tested with."
            )


def check_units(cpu: BaseCPU, machine: Machine) -> None:
    """Refuses a CPU of the user's that has lost the units that add_pax gave it."""
    remedy = "Set the CPU's unit pool before add_pax, not after it."
    if isinstance(cpu, BaseO3CPU) and ignored_pool(cpu) is not None:
        raise UsageError(f"this gem5 ignores {cpu.path()}.fuPool. {remedy}")
    if (served := _served(cpu)) is None:
        return
    for unit in crypto_units(machine):
        # gem5's own pools run the borrowed classes too, on a floating-point unit.
        built = served.get(unit.op_classes[0])
        if built is None or not set(built.op_classes) <= set(OP_CLASSES.values()):
            raise UsageError(f"{cpu.path()} has no {unit.name} unit any more. {remedy}")


def _value(part: SimObject, name: str) -> Any:
    if not has_parameter(part, name):
        raise RunError(
            f"{part.path()} has no parameter {name} in this gem5, so the setting would be lost. "
            "Use a gem5 that paxsim is tested with."
        )
    return getattr(part, name)


def _number(part: SimObject, name: str) -> int:
    return int(_value(part, name).value)


def _served(cpu: BaseCPU) -> Mapping[str, Unit] | None:
    """By op class, all the CPU's copies of the unit that runs it. None for a simple CPU."""
    if not isinstance(cpu, (BaseO3CPU, BaseMinorCPU)):
        return None
    served: dict[str, Unit] = {}
    for unit in o3_units(cpu) if isinstance(cpu, BaseO3CPU) else minor_units(cpu):
        others = served[unit.name].count if unit.name in served else 0
        served[unit.name] = replace(unit, count=unit.count + others)
    return served


def _core(cpu: BaseCPU, machine: Machine) -> Facts:
    period = int(_value(_value(cpu, "clk_domain"), "clock")[0].getValue())
    if period != core_period(machine):
        yield "core.mhz", 1e6 / period
    if (served := _served(cpu)) is None:
        return
    is_o3 = isinstance(cpu, BaseO3CPU)
    yield "core.width", _number(cpu, "issueWidth" if is_o3 else "executeIssueLimit")
    if is_o3:
        yield "core.rob", _number(cpu, "numROBEntries")
        yield "core.iq", sum(_number(queue, size_parameter(queue)) for queue in issue_queues(cpu))
        yield "core.lq", _number(cpu, "LQEntries")
        yield "core.sq", _number(cpu, "SQEntries")

    def unit_for(op_class: str) -> Unit:
        return served.get(op_class, Unit(op_class, (), count=0, latency=0))

    yield "core.ports", unit_for("MemRead").count
    yield "ldexsc.latency", unit_for(LDEXSC_CLASS).latency - unit_for("MemRead").latency + 1
    for asked in compute_units(machine):
        built = unit_for(asked.op_classes[0])
        # A one-cycle unit takes an operation each cycle either way.
        for name in ("count", "latency", *(["pipelined"] if asked.latency > 1 else [])):
            if f"{asked.name}.{name}" in machine.values:
                yield f"{asked.name}.{name}", getattr(built, name)


def _memory(system: System, machine: Machine) -> Facts:
    yield "cache.line", _number(system, "cache_line_size")
    if machine.memory == "perfect":
        return
    yield "memory.latency", _value(system.memory, "latency").getValue() / core_period(machine)
    for level, cache in (("l1i", system.cpu.icache), ("l1d", system.cpu.dcache), ("l2", system.l2)):
        for name in ("size", "assoc", "mshrs"):
            yield f"{level}.{name}", _number(cache, name)
        head_start = 0 if level == "l2" else L1_HEAD_START
        for name in ("tag_latency", "data_latency"):
            yield f"{level}.latency", (_number(cache, name) + head_start) / UNCORE_CYCLES
        policy = _value(_value(cache, "tags"), "replacement_policy")
        yield f"{level}.replacement", _name_of(policy, REPLACEMENT_POLICIES)
        yield f"{level}.prefetcher", _name_of(_value(cache, "prefetcher"), PREFETCHERS)
    if machine.memory == "scratchpad":
        for name in ("latency", "ports"):
            yield f"scratchpad.{name}", _number(system.scratchpad, name)


def _name_of(part: SimObject, classes: Mapping[str, type]) -> str:
    if isNullPointer(part):
        return "none"
    return next((name for name, kind in classes.items() if type(part) is kind), type(part).__name__)


def _extension(system: System, machine: Machine) -> Facts:
    decoder = _value(system.cpu, "decoder")[0]
    if not isinstance(decoder, PaxDecoder):
        return
    yield "bfmul.half", bool(_value(decoder, "half_multiplier"))
    if machine["ptlu.count"]:
        yield "ptlu.sets", _number(decoder.ptlu, "sets")
        for name in ("writes", "preload"):
            yield f"ptlu.{name}", str(_value(decoder.ptlu, name))
    if machine["fabric.stripes"]:
        for name in (*FABRIC_COUNTS, "scratchpad", "buffer"):
            yield f"fabric.{name}", _number(decoder.coprocessor, name)
