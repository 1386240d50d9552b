"""Adds a scratchpad beside a CPU's data cache."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from m5.objects import AbstractMemory, AddressSplitter, BaseCPU, PortedSram, System
from m5.params import AddrRange

from pax.hierarchy import adopt, clock_of, cpus_of, parts_of
from pax.pools import memory_ports
from pax.settings import machine_with
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.machine.parameters import MAX_WIDTH, SCRATCHPAD_BASE
from paxsim.machine.tables import check_tables

PAGE_BYTES = 4096
# The lowest physical address of a scratchpad. The program sees it at SCRATCHPAD_BASE instead.
_PHYSICAL_BASE = 1 << 32


class Scratchpad(PortedSram):  # type: ignore[misc]
    """It joins its CPU at m5.instantiate(), when the script has connected its ports."""

    _system: System
    _cpu: BaseCPU
    _splitter: AddressSplitter
    _bytes: int

    def adoptOrphanParams(self) -> None:
        cpu = self._cpu
        if cpu.dcache_port.peer is None:
            raise UsageError(f"connect {cpu.path()}.dcache_port: the scratchpad goes beside that.")
        cpu.dcache_port.splice(self._splitter.cpu_side, self._splitter.outside)
        self.clk_domain = clock_of(cpu)
        # gem5 maps whole pages, so a smaller scratchpad still takes one.
        addresses = AddrRange(self._free_address(), size=max(self._bytes, PAGE_BYTES))
        self.range = self._splitter.range = addresses
        process = self._process()
        check_tables(Path(process.executable or process.cmd[0]), self._bytes)
        super().adoptOrphanParams()

    def init(self) -> None:
        """Before the program is loaded, so that a segment may be linked into the scratchpad."""
        self.getCCObject().init()
        self._process().map(SCRATCHPAD_BASE, int(self.range.start), self.range.size(), True)

    def _free_address(self) -> int:
        others = [part for part in parts_of(self._system, AbstractMemory) if part is not self]
        end = max([_PHYSICAL_BASE, *(int(other.range.end) for other in others)])
        return end + -end % PAGE_BYTES

    def _process(self) -> Any:
        rivals = [other._cpu for other in parts_of(self._system, Scratchpad) if other is not self]
        # An observer on the other thread gets a window on it instead: see observers.py.
        processes = [each for each in self._cpu.workload if not hasattr(each, "_victim")]
        if len(processes) != 1 or any(processes[0] in rival.workload for rival in rivals):
            raise UsageError(
                f"{self._cpu.path()} must run one process, which no other CPU with a scratchpad "
                "runs: a process has one scratchpad, and a scratchpad one process."
            )
        return processes[0]


def add_scratchpad(system: System, cpu: Any, settings: Mapping[str, object] | None = None) -> None:
    """Gives a CPU of your own, or each of a list, a scratchpad for its program's .tables.

    `system` and `cpu` are as for add_pax. `settings` are the parameters scratchpad.*.
    """
    machine = machine_with("add_scratchpad", ["scratchpad"], settings)
    for core in cpus_of(cpu):
        if core.switched_out or scratchpad_of(system, core):
            raise UsageError(
                "give add_scratchpad each running CPU once. One that is switched out takes over "
                "the scratchpad of the CPU that it replaces."
            )
        ports = min(memory_ports(core), MAX_WIDTH)
        attach_scratchpad(system, core, machine.with_defaults({"scratchpad.ports": ports}))


def attach_scratchpad(system: System, cpu: BaseCPU, machine: Machine) -> None:
    splitter = AddressSplitter()
    scratchpad = Scratchpad(
        latency=machine["scratchpad.latency"],
        ports=machine["scratchpad.ports"],
        banks=machine["scratchpad.banks"],
        cpu_side=splitter.inside,
        conf_table_reported=False,  # keeps its pages from the allocator
    )
    scratchpad._system, scratchpad._cpu = system, cpu
    scratchpad._splitter, scratchpad._bytes = splitter, machine["scratchpad.size"]
    adopt(system, "scratchpad", [scratchpad])
    adopt(system, "splitter", [splitter])


def scratchpad_of(system: System, cpu: BaseCPU) -> Scratchpad | None:
    return next((each for each in parts_of(system, Scratchpad) if each._cpu is cpu), None)
