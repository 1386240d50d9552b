"""What a CPU's pool of functional units holds, on Minor and O3 alike."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from m5.objects import BaseCPU, BaseMinorCPU, BaseO3CPU
from m5.pax_units import OP_CLASSES

from pax.gem5_versions import adopt_ignored_pool, ignored_pool
from pax.minor import minor_units
from pax.o3 import o3_units
from pax.units import Unit, crypto_units
from paxsim.errors import UsageError
from paxsim.machine import Machine


def served_classes(cpu: BaseCPU) -> Mapping[str, Unit] | None:
    """By op class, all the CPU's copies of the unit that runs it. None for a simple CPU."""
    if not isinstance(cpu, (BaseO3CPU, BaseMinorCPU)):
        return None
    served: dict[str, Unit] = {}
    for unit in o3_units(cpu) if isinstance(cpu, BaseO3CPU) else minor_units(cpu):
        others = served[unit.name].count if unit.name in served else 0
        served[unit.name] = replace(unit, count=unit.count + others)
    return served


def memory_ports(cpu: BaseCPU) -> int:
    """The loads that a CPU of the user's can start in a cycle."""
    if isinstance(cpu, BaseO3CPU):
        adopt_ignored_pool(cpu)
    loads = (served_classes(cpu) or {}).get("MemRead")
    return max(loads.count, 1) if loads else 1


def check_units(cpu: BaseCPU, machine: Machine) -> None:
    """Refuses a CPU of the user's that has lost the units that add_pax gave it."""
    remedy = "Set the CPU's unit pool before add_pax, not after it."
    if isinstance(cpu, BaseO3CPU) and ignored_pool(cpu) is not None:
        raise UsageError(f"this gem5 ignores {cpu.path()}.fuPool. {remedy}")
    if (served := served_classes(cpu)) is None:
        return
    for unit in crypto_units(machine):
        # gem5's own pools run the borrowed classes too, on a floating-point unit.
        built = served.get(unit.op_classes[0])
        if built is None or not set(built.op_classes) <= set(OP_CLASSES.values()):
            raise UsageError(f"{cpu.path()} has no {unit.name} unit any more. {remedy}")
