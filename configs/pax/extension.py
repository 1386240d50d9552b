"""Adds the PAX instructions, their tables and their functional units to a CPU."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from m5.objects import NULL, BaseCPU, BaseMinorCPU, BaseO3CPU, PaxDecoder, Ptlu, System
from m5.pax_units import CRYPTO_UNITS

from pax.as_built import check_units
from pax.minor import add_minor_units
from pax.o3 import add_o3_units
from pax.plugins import attach_plugins
from paxsim.errors import UsageError
from paxsim.machine import Machine, resolve_machine
from paxsim.machine.parameters import MAX_WIDTH
from paxsim.machine.plugins import Files

# What add_pax can set. Everything else belongs to the user's own configuration.
_OWN_PARAMETERS = (*CRYPTO_UNITS, "ldexsc")


class _CheckingDecoder(PaxDecoder):  # type: ignore[misc]
    """gem5 calls init() once the script can change its CPU no more."""

    _asked: Machine

    def init(self) -> None:
        check_units(self.get_parent(), self._asked)
        self.getCCObject().init()


def add_pax(
    system: System,
    cpus: BaseCPU | Sequence[BaseCPU],
    settings: Mapping[str, object] | None = None,
    instructions: Files = (),
) -> None:
    """Extends CPUs of your own, after createThreads() and after you have set their unit pools.

    `system` is a System or a standard-library board. `cpus` are gem5 CPUs or standard-library
    cores. Each hardware thread gets a Ptlu under `system`, and a switched-out CPU shares those of
    the running CPU with its cpu_id. `settings` are the crypto units' parameters, such as
    {"ptlu.latency": 2}. `instructions` are the .ini files of your own instructions.
    """
    machine = resolve_machine("o3", settings=settings, instructions=instructions)
    own = (*_OWN_PARAMETERS, *machine.plugins.units)
    if foreign := [key for key in machine.settings if key.split(".")[0] not in own]:
        raise UsageError(
            f"add_pax sets only the units {', '.join(own)}, not {foreign[0]}. "
            "Set that on your own CPU or memory."
        )
    listed: Sequence[BaseCPU] = cpus if isinstance(cpus, (list, tuple)) else [cpus]
    cores = [core if isinstance(core, BaseCPU) else core.get_simobject() for core in listed]

    if hasattr(system, "ptlu"):
        raise UsageError("call add_pax once, with all the CPUs in a list.")
    if not all(len(cpu.isa) for cpu in cores):
        raise UsageError("call createThreads() on each CPU before add_pax.")

    running = [(cpu, make_tables(cpu, machine)) for cpu in cores if not cpu.switched_out]
    if all_tables := [ptlu for _, tables in running for ptlu in tables]:
        system.ptlu = all_tables
    tables_by_id = {int(cpu.cpu_id): tables for cpu, tables in running}
    waiting = [cpu for cpu in cores if cpu.switched_out]
    if any(int(cpu.cpu_id) not in tables_by_id for cpu in waiting):
        raise UsageError("give add_pax each switched-out CPU with the running one of its cpu_id.")

    for cpu, tables in running + [(cpu, tables_by_id[int(cpu.cpu_id)]) for cpu in waiting]:
        install_decoders(cpu, machine, tables)
        _add_units(cpu, machine)
    attach_plugins(system, machine, cores)


def _add_units(cpu: BaseCPU, machine: Machine) -> None:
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
