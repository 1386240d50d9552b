"""Adds the PipeRench fabric to a system."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from m5.objects import (
    BaseCache,
    BaseCPU,
    PipeRench,
    PortedSram,
    SrcClockDomain,
    System,
    VoltageDomain,
)
from m5.params import PortRef

from pax.extension import add_pax, add_units, has_pax
from pax.hierarchy import adopt, clock_of, cpus_of, data_port, parts_of, peer_of, running_cpus
from pax.memory import make_cache
from pax.scratchpad import Scratchpad
from pax.settings import machine_with
from pax.uncore import core_period
from paxsim.errors import UsageError
from paxsim.machine import Machine

# gem5 keeps a device's writes coherent only through a cache. This one is too small to matter
# otherwise: a stream never returns to a line.
PORT_CACHE = {
    "l1d.size": 4096,
    "l1d.assoc": 4,
    "l1d.latency": 1,
    "l1d.mshrs": 64,
    "l1d.replacement": "lru",
    "l1d.prefetcher": "none",
}
FABRIC_COUNTS = ("stripes", "pes", "pe_bits", "registers", "ports", "virtual_stripes")


class Fabric(PipeRench):  # type: ignore[misc]
    """It joins its CPU's memory at m5.instantiate(), when the script has connected that."""

    _system: System
    _cpu: BaseCPU
    _machine: Machine

    def adoptOrphanParams(self) -> None:
        running = running_cpus(self._system)
        self.context = sum(len(cpu.isa) for cpu in running[: running.index(self._cpu)])
        self.core_clk_domain = clock_of(self._cpu)
        if self.dma.peer is None:
            self.connect_dma()
        super().adoptOrphanParams()

    def unproxyParams(self) -> None:
        self.unreachable = [each.range for each in parts_of(self._system, Scratchpad)]
        super().unproxyParams()

    def connect_dma(self) -> None:
        """Beside the CPU's data cache, and on the same clock."""
        first = peer_of(data_port(self._cpu))
        if not isinstance(first, BaseCache):
            self.dma = self._beside(data_port(self._cpu))
            return
        self.cache = make_cache(self._machine.with_settings(PORT_CACHE), "l1d", clock_of(first))
        self.dma = self.cache.cpu_side
        self.cache.mem_side = self._beside(first.mem_side)

    def _beside(self, port: PortRef) -> PortRef:
        shared = peer_of(port)
        if isinstance(shared, PortedSram):
            return shared.cpu_side
        if shared is None or "cpu_side_ports" not in shared._ports:
            raise UsageError(
                f"the fabric joins memory at a classic bus, and {port} leads to none. "
                f"Connect {self.path()}.dma yourself."
            )
        return shared.cpu_side_ports


def add_fabric(system: System, cpu: Any, settings: Mapping[str, object] | None = None) -> None:
    """Gives the first thread of a CPU of your own, or of each of a list, a fabric.

    `system` and `cpu` are as for add_pax, which comes first if it has settings of its own.
    `settings` are the fabric's parameters, such as {"fabric.stripes": 16}.
    """
    given = machine_with("add_fabric", ["fabric"], settings)
    given = given.with_defaults({"fabric.stripes": int(PipeRench.stripes)})
    if not given["fabric.stripes"]:
        raise UsageError("fabric.stripes=0 means no fabric. Raise it, or leave add_fabric out.")
    cores = cpus_of(cpu)
    if plain := [core for core in cores if not has_pax(core)]:
        add_pax(system, plain)
    fabrics = {}
    for core in sorted(cores, key=lambda core: bool(core.switched_out)):
        machine = core.decoder[0]._asked = core.decoder[0]._asked.with_settings(given.settings)
        if not core.switched_out:
            if any(other._cpu is core for other in parts_of(system, Fabric)):
                raise UsageError("give add_fabric each CPU once.")
            fabrics[int(core.cpu_id)] = attach_fabric(system, core, machine)
        elif int(core.cpu_id) not in fabrics:
            raise UsageError("give add_fabric each switched-out CPU with the one that it replaces.")
        core.decoder[0].coprocessor = fabrics[int(core.cpu_id)]
        add_units(core, machine)


def attach_fabric(system: System, cpu: BaseCPU, machine: Machine) -> Fabric:
    """The caller gives it to the CPU's decoder."""
    # From the core's period, so that the two clocks keep their ratio in spite of rounding.
    period = round(core_period(machine["core.mhz"]) * machine["core.mhz"] / machine["fabric.mhz"])
    clock = SrcClockDomain(clock=f"{period}ps", voltage_domain=VoltageDomain())
    adopt(system, "fabric_clock", [clock])
    fabric = Fabric(
        clk_domain=clock,
        scratchpad=f"{machine['fabric.scratchpad']}B",
        buffer=f"{machine['fabric.buffer']}B",
        instruction_latency=machine["fabric.latency"],
        **{name: machine[f"fabric.{name}"] for name in FABRIC_COUNTS},
    )
    fabric._system, fabric._cpu, fabric._machine = system, cpu, machine
    adopt(system, "fabric", [fabric])
    return fabric
