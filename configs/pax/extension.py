"""Adds the PAX instructions, their tables and their functional units to a CPU."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from m5.objects import NULL, BaseCPU, BaseMinorCPU, BaseO3CPU, PaxDecoder, Ptlu, System
from m5.pax_units import CRYPTO_UNITS

from pax.hierarchy import adopt, cpus_of, running_cpus
from pax.minor import add_minor_units
from pax.o3 import add_o3_units
from pax.plugins import attach_plugins
from pax.pools import check_units
from pax.settings import machine_with
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.machine.parameters import MAX_WIDTH
from paxsim.machine.plugins import Files

# What add_pax can set. Everything else belongs to the user's own configuration.
OWN_PARAMETERS = (*CRYPTO_UNITS, "ldexsc")
_OF_THE_TABLES = ("ptlu.sets", "ptlu.writes", "ptlu.preload")


class _CheckingDecoder(PaxDecoder):  # type: ignore[misc]
    """gem5 calls init() once the script can change its CPU no more."""

    _asked: Machine

    def init(self) -> None:
        check_units(self.get_parent(), self._asked)
        self.getCCObject().init()


def add_pax(
    system: System,
    cpus: Any,
    settings: Mapping[str, object] | None = None,
    instructions: Files = (),
) -> None:
    """Extends CPUs of your own, after createThreads() and after you have set their unit pools.

    `system` is a System or a standard-library board. `cpus` is a gem5 CPU or a standard-library
    core, or a list of them. Each hardware thread gets a Ptlu under `system`, and a switched-out CPU
    shares those of the running CPU with its cpu_id. `settings` are the crypto units' parameters,
    such as {"ptlu.latency": 2}. `instructions` are the .ini files of your own instructions.
    Call it again for CPUs with other settings.
    """
    machine = machine_with("add_pax", OWN_PARAMETERS, settings, instructions)
    cores = cpus_of(cpus)
    if not all(len(cpu.isa) for cpu in cores):
        raise UsageError("call createThreads() on each CPU before add_pax.")

    for cpu in sorted(cores, key=lambda cpu: bool(cpu.switched_out)):
        if has_pax(cpu):
            raise UsageError("give add_pax each CPU once, and before add_fabric.")
        twin = _running_twin(system, cpu, machine) if cpu.switched_out else None
        if twin:
            tables = [decoder.ptlu for decoder in twin.decoder if decoder.ptlu]
        elif tables := make_tables(cpu, machine):
            adopt(system, "ptlu", tables)
        install_decoders(cpu, machine, tables)
        attach_plugins(system, machine, cpu, twin)
        add_units(cpu, machine)


def has_pax(cpu: BaseCPU) -> bool:
    return any(isinstance(decoder, _CheckingDecoder) for decoder in cpu.decoder)


def _running_twin(system: System, cpu: BaseCPU, machine: Machine) -> BaseCPU:
    for other in running_cpus(system):
        if has_pax(other) and int(other.cpu_id) == int(cpu.cpu_id):
            theirs = other.decoder[0]._asked
            differing = [key for key in _OF_THE_TABLES if theirs[key] != machine[key]]
            differing += ["instructions"] if theirs.plugins != machine.plugins else []
            if differing:
                raise UsageError(
                    f"CPUs that take turns share their state: give them the same {differing[0]}."
                )
            return other
    raise UsageError("give add_pax each switched-out CPU with the running one of its cpu_id.")


def add_units(cpu: BaseCPU, machine: Machine) -> None:
    def as_wide_as(width: int) -> Machine:
        return machine.with_defaults({"spu.count": min(width, MAX_WIDTH)})

    if isinstance(cpu, BaseMinorCPU):
        add_minor_units(cpu, as_wide_as(int(cpu.executeIssueLimit)))
    elif isinstance(cpu, BaseO3CPU):
        add_o3_units(cpu, as_wide_as(int(cpu.issueWidth)))


def make_tables(cpu: BaseCPU, machine: Machine) -> list[Ptlu]:
    """A Ptlu for each of the CPU's threads, or none if the machine has no PTLU."""
    if not machine["ptlu.count"]:
        return []
    return [
        Ptlu(
            sets=machine["ptlu.sets"],
            writes=machine["ptlu.writes"],
            preload=machine["ptlu.preload"],
            preload_tables=4 if str(isa.riscv_type) == "RV32" else 8,
        )
        for isa in cpu.isa
    ]


def install_decoders(cpu: BaseCPU, machine: Machine, tables: Sequence[Ptlu]) -> None:
    missing = [unit for unit in CRYPTO_UNITS if unit != "ptlu" and not machine[f"{unit}.count"]]
    missing += [spare.name for spare in machine.spare_units if not spare.count]
    cpu.decoder = [
        _CheckingDecoder(
            isa=isa,
            ptlu=tables[thread] if tables else NULL,
            half_multiplier=machine["bfmul.half"],
            missing_units=missing,
        )
        for thread, isa in enumerate(cpu.isa)
    ]
    for decoder in cpu.decoder:
        decoder._asked = machine
