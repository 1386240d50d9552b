"""Gives a system the instructions of a machine's plug-ins."""

from __future__ import annotations

from collections.abc import Sequence

from m5.objects import BaseCPU, PaxPlugin, System

from paxsim.build.plugins import plugin_library
from paxsim.machine import Machine


def attach_plugins(system: System, machine: Machine, cpus: Sequence[BaseCPU]) -> None:
    """Call it once the CPUs have their decoders. A switched-out CPU shares the units' state of the
    running one with its cpu_id.
    """
    if not machine.plugins:
        return
    library = str(plugin_library(machine.plugins))
    running = [cpu for cpu in cpus if not cpu.switched_out]
    own = {id(cpu): [PaxPlugin(library=library) for _ in cpu.decoder] for cpu in running}
    system.plugin = [plugin for threads in own.values() for plugin in threads]
    by_cpu_id = {int(cpu.cpu_id): own[id(cpu)] for cpu in running}
    for cpu in cpus:
        threads = own.get(id(cpu)) or by_cpu_id[int(cpu.cpu_id)]
        for thread, decoder in enumerate(cpu.decoder):
            decoder.plugin = threads[thread]
