"""Finds its way in a system that anyone may have built."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from m5.objects import AddressSplitter, BaseCache, BaseCPU, ClockDomain, SrcClockDomain, System
from m5.params import PortRef
from m5.proxy import isproxy
from m5.SimObject import SimObject


def cpus_of(cpus: Any) -> list[BaseCPU]:
    """One gem5 CPU or standard-library core, or a list of them, as gem5 CPUs."""
    listed = cpus if isinstance(cpus, (list, tuple)) else [cpus]
    return [core if isinstance(core, BaseCPU) else core.get_simobject() for core in listed]


def parts_of(system: SimObject, kind: Any) -> list[Any]:
    """In the order in which gem5 creates them."""
    return [part for part in system.descendants() if isinstance(part, kind)]


def running_cpus(system: System) -> list[BaseCPU]:
    return [cpu for cpu in parts_of(system, BaseCPU) if not cpu.switched_out]


def adopt(system: System, name: str, parts: Sequence[SimObject]) -> None:
    """Adds to the system's children of that name. gem5 numbers them once there are two."""
    earlier = system._children.get(name)
    if earlier is not None:
        system.clear_child(name)
        parts = [*(earlier if isinstance(earlier, list) else [earlier]), *parts]
    setattr(system, name, parts[0] if len(parts) == 1 else list(parts))


def clock_of(part: SimObject) -> ClockDomain:
    """Its own, or the one that it inherits."""
    while not hasattr(part, "clk_domain") or isproxy(part.clk_domain):
        part = part.get_parent()
    return part.clk_domain


def period_of(clock: ClockDomain) -> int:
    """In ticks, and so only once m5.instantiate() has begun."""
    if isinstance(clock, SrcClockDomain):
        return int(clock.clock[int(clock.init_perf_level)].getValue())
    return period_of(clock.clk_domain) * int(clock.clk_divider)


def peer_of(port: PortRef) -> SimObject | None:
    return None if port.peer is None else port.peer.simobj


def data_port(cpu: BaseCPU) -> PortRef:
    """Where the CPU's accesses go if they are not for its scratchpad."""
    splitter = peer_of(cpu.dcache_port)
    return splitter.outside if isinstance(splitter, AddressSplitter) else cpu.dcache_port


def cache_behind(port: PortRef) -> BaseCache | None:
    """The next classic cache, through any bus or monitor that has one way onwards."""
    part = peer_of(port)
    if part is None or isinstance(part, BaseCache):
        return part
    onwards = [*_ends(part, "mem_side_ports"), *_ends(part, "mem_side_port")]
    return cache_behind(onwards[0]) if len(onwards) == 1 else None


def unplug(part: SimObject) -> None:
    """Frees the ports of a part that is being replaced, and the ports that they led to."""
    for inner in part.descendants():
        for end in [end for name in inner._port_refs for end in _ends(inner, name)]:
            if end.peer is not None:
                _free(end.peer)
                _free(end)


def _ends(part: SimObject, name: str) -> list[PortRef]:
    port = part._port_refs.get(name)
    return [] if port is None else list(getattr(port, "elements", [port]))


def _free(end: PortRef) -> None:
    end.peer = None
    if end.index >= 0:
        others = end.simobj._port_refs[end.name].elements
        others.remove(end)
        for index, other in enumerate(others):
            other.index = index
