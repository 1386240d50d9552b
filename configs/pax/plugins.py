"""Gives a system the instructions of a machine's plug-ins."""

from __future__ import annotations

from m5.objects import BaseCPU, PaxPlugin, System

from pax.hierarchy import adopt
from paxsim.build.plugins import plugin_library
from paxsim.machine import Machine


def attach_plugins(system: System, machine: Machine, cpu: BaseCPU, twin: BaseCPU | None) -> None:
    """Call it once the CPU has its decoders. A switched-out CPU shares its running twin's state."""
    if not machine.plugins:
        return
    if twin:
        threads = [decoder.plugin for decoder in twin.decoder]
    else:
        threads = [PaxPlugin(library=str(plugin_library(machine.plugins))) for _ in cpu.decoder]
        adopt(system, "plugin", threads)
    for thread, decoder in enumerate(cpu.decoder):
        decoder.plugin = threads[thread]
