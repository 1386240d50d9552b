"""Adds the PipeRench fabric to a system."""

from __future__ import annotations

from m5.objects import BaseCPU, PipeRench, SrcClockDomain, System

from pax.memory import core_period, device_port, make_cache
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


def attach_fabric(system: System, cpu: BaseCPU, machine: Machine) -> None:
    """Makes system.fabric, for the caller to give to the CPU's decoder."""
    # From the core's period, so that the two clocks keep their ratio in spite of rounding.
    period = round(core_period(machine) * machine["core.mhz"] / machine["fabric.mhz"])
    system.fabric_clock = SrcClockDomain(clock=f"{period}ps", voltage_domain=system.voltage_domain)
    system.fabric = PipeRench(
        context=int(cpu.cpu_id),
        clk_domain=system.fabric_clock,
        scratchpad=f"{machine['fabric.scratchpad']}B",
        buffer=f"{machine['fabric.buffer']}B",
        instruction_latency=machine["fabric.latency"],
        unreachable=[system.scratchpad.range] if machine.memory == "scratchpad" else [],
        **{name: machine[f"fabric.{name}"] for name in FABRIC_COUNTS},
    )
    if machine.memory == "perfect":
        system.fabric.dma = device_port(system)
    else:
        system.fabric.cache = make_cache(
            machine.with_settings(PORT_CACHE), "l1d", system.uncore_clock
        )
        system.fabric.dma = system.fabric.cache.cpu_side
        system.fabric.cache.mem_side = device_port(system)
