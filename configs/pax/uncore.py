"""The clock of the caches and buses, which a script never has to know of.

They tick ten times in a core cycle, and an L1 answers half a core cycle early. gem5's caches send
one response a tick, so on the core's clock the second port would be a cycle slower than the first.
The same half cycle absorbs the buses, which leaves each level of the hierarchy with exactly the
latency that the machine states.

Their latencies are written in core cycles, and become ticks of this clock at m5.instantiate().
"""

from __future__ import annotations

from m5.objects import BaseCache, BaseCPU, SrcClockDomain, System
from m5.proxy import isproxy
from m5.SimObject import SimObject

from pax.hierarchy import clock_of, peer_of, period_of
from paxsim.errors import UsageError

UNCORE_CYCLES = 10
L1_HEAD_START = UNCORE_CYCLES // 2


def core_period(mhz: float) -> int:
    """The core's clock period in picoseconds, a whole number of uncore periods."""
    return UNCORE_CYCLES * round(1e6 / UNCORE_CYCLES / mhz)


def start_uncore(system: System, cpu: BaseCPU) -> None:
    _follow_core_clock(system, cpu)
    for part in system.descendants():
        if clock_of(part) is system.uncore_clock:
            _convert_latencies(part)


def hit_cycles(system: System, cache: BaseCache) -> float | None:
    """In core cycles. None for a cache on another clock, whose buses add to its latency."""
    if cache.clk_domain is not getattr(system, "uncore_clock", None):
        return None
    tag, data = int(cache.tag_latency), int(cache.data_latency)
    ticks = (tag + data if cache.sequential_access else max(tag, data)) + _head_start(cache)
    return ticks // UNCORE_CYCLES if ticks % UNCORE_CYCLES == 0 else ticks / UNCORE_CYCLES


def _follow_core_clock(system: System, cpu: BaseCPU) -> None:
    clock = clock_of(cpu)
    period = core_period(1e6 / period_of(clock))
    if period != period_of(clock):
        if not isinstance(clock, SrcClockDomain):
            raise UsageError(f"the CPU's clock period must be a multiple of {UNCORE_CYCLES} ps.")
        clock.clock = f"{period}ps"
    system.uncore_clock.clock = f"{period // UNCORE_CYCLES}ps"


def _head_start(part: SimObject) -> int:
    is_l1 = isinstance(part, BaseCache) and "cpu_side_ports" not in peer_of(part.cpu_side)._ports  # type: ignore[union-attr]
    return L1_HEAD_START if is_l1 else 0


def _convert_latencies(part: SimObject) -> None:
    early = ["tag_latency"]
    if isinstance(part, BaseCache) and not part.sequential_access:
        early.append("data_latency")
    for name, parameter in part._params.items():
        value = part._values.get(name)
        is_ticks = value is getattr(part, "_already_in_ticks", None)
        if parameter.ptype_str == "Cycles" and not (value is None or isproxy(value) or is_ticks):
            ticks = int(value) * UNCORE_CYCLES - (_head_start(part) if name in early else 0)
            setattr(part, name, max(ticks, 0))
