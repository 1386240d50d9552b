"""The memory systems: perfect, cache, and cache with a scratchpad."""

from __future__ import annotations

from m5.objects import (
    FIFORP,
    LRURP,
    AddressSplitter,
    BaseCPU,
    Cache,
    L2XBar,
    PortedSram,
    RandomRP,
    SimpleMemory,
    SrcClockDomain,
    StridePrefetcher,
    System,
    SystemXBar,
    TaggedPrefetcher,
    VoltageDomain,
)
from m5.params import AddrRange, PortRef

from pax.defaults import pinned
from paxsim.machine import Machine

PAGE_BYTES = 4096
RAM_BYTES = 256 << 20
# Above any RAM. The program sees the scratchpad at scratchpad.base instead.
SCRATCHPAD_PHYSICAL_BASE = 1 << 32

# Caches and buses tick ten times in a core cycle, and an L1 answers half a core cycle early.
# gem5's caches send one response a tick, so on the core's clock the second port would be a cycle
# slower than the first. The same half cycle absorbs the buses, which leaves each level of the
# hierarchy with exactly the latency that the machine states.
UNCORE_CYCLES = 10
L1_HEAD_START = UNCORE_CYCLES // 2

TARGETS_PER_MSHR = 64
REPLACEMENT_POLICIES = {"lru": LRURP, "fifo": FIFORP, "random": RandomRP}
PREFETCHERS = {"tagged": TaggedPrefetcher, "stride": StridePrefetcher}


def core_period(machine: Machine) -> int:
    """The core's clock period in picoseconds, a whole number of uncore periods."""
    return UNCORE_CYCLES * round(1e6 / UNCORE_CYCLES / int(machine["core.mhz"]))


def add_clocks(system: System, machine: Machine) -> None:
    period = core_period(machine)
    system.voltage_domain = VoltageDomain()
    system.clk_domain = SrcClockDomain(clock=f"{period}ps", voltage_domain=system.voltage_domain)
    system.uncore_clock = SrcClockDomain(
        clock=f"{period // UNCORE_CYCLES}ps", voltage_domain=system.voltage_domain
    )


def make_cache(machine: Machine, level: str, clock: SrcClockDomain) -> Cache:
    """The cache `level` (l1i, l1d or l2) of the machine; `clock` is system.uncore_clock."""
    latency = machine[f"{level}.latency"] * UNCORE_CYCLES
    if level != "l2":
        latency -= L1_HEAD_START
    cache = Cache(
        clk_domain=clock,
        size=f"{machine[f'{level}.size']}B",
        assoc=machine[f"{level}.assoc"],
        tag_latency=latency,
        data_latency=latency,
        response_latency=0,
        mshrs=machine[f"{level}.mshrs"],
        tgts_per_mshr=TARGETS_PER_MSHR,
        replacement_policy=REPLACEMENT_POLICIES[machine[f"{level}.replacement"]](),
        is_read_only=level == "l1i",
    )
    prefetcher = machine[f"{level}.prefetcher"]
    if prefetcher != "none":
        cache.prefetcher = pinned(PREFETCHERS[prefetcher]())
    return pinned(cache)


def add_memory(system: System, machine: Machine, ram_base: int) -> tuple[PortRef, PortRef]:
    """Builds the memory around system.cpu; gives the ports for instructions and for data."""
    system.cache_line_size = machine["cache.line"]
    system.mem_ranges = [AddrRange(ram_base, size=RAM_BYTES)]
    if machine["memory.kind"] == "perfect":
        system.memory = PortedSram(range=system.mem_ranges[0], latency=1, ports=0)
        system.system_port = system.memory.cpu_side
        return system.memory.cpu_side, system.memory.cpu_side

    _add_caches(system, machine)
    if machine["memory.kind"] == "cache":
        return system.cpu.icache.cpu_side, system.cpu.dcache.cpu_side

    _add_scratchpad(system, machine)
    return system.cpu.icache.cpu_side, system.splitter.cpu_side


def device_port(system: System) -> PortRef:
    """Where a device joins the memory system, coherently, below the L1 caches."""
    return system.l2bus.cpu_side_ports if hasattr(system, "l2bus") else system.memory.cpu_side


def connect_cpu(system: System, cpu: BaseCPU, ports: tuple[PortRef, PortRef]) -> None:
    cpu.icache_port, cpu.dcache_port = ports
    # Idle without an operating system, but a CPU switch hands these ports over too.
    cpu.mmu.connectWalkerPorts(device_port(system), device_port(system))


def _add_caches(system: System, machine: Machine) -> None:
    clock = system.uncore_clock
    free_bus = {
        "clk_domain": clock,
        "width": machine["cache.line"],
        "frontend_latency": 0,
        "forward_latency": 0,
        "response_latency": 0,
        "snoop_response_latency": 0,
        "header_latency": 0,
    }
    system.cpu.icache = make_cache(machine, "l1i", clock)
    system.cpu.dcache = make_cache(machine, "l1d", clock)
    system.l2 = make_cache(machine, "l2", clock)
    system.l2bus = L2XBar(**free_bus)
    system.membus = SystemXBar(**free_bus)
    system.membus.snoop_filter.lookup_latency = 0
    # A filter panics if the caches above it hold more lines than it has room for.
    cached_bytes = sum(machine[f"{level}.size"] for level in ("l1i", "l1d", "l2"))
    for bus in (system.l2bus, system.membus):
        bus.snoop_filter.max_capacity = f"{4 * cached_bytes + (1 << 20)}B"
    system.memory = SimpleMemory(
        range=system.mem_ranges[0],
        latency=f"{machine['memory.latency'] * core_period(machine)}ps",
        bandwidth="0B/s",  # gem5's spelling of no limit
    )
    pinned(system.memory)

    system.cpu.icache.mem_side = system.l2bus.cpu_side_ports
    system.cpu.dcache.mem_side = system.l2bus.cpu_side_ports
    system.l2bus.mem_side_ports = system.l2.cpu_side
    system.l2.mem_side = system.membus.cpu_side_ports
    system.system_port = system.membus.cpu_side_ports
    system.membus.mem_side_ports = system.memory.port


def _add_scratchpad(system: System, machine: Machine) -> None:
    addresses = AddrRange(SCRATCHPAD_PHYSICAL_BASE, size=scratchpad_mapped_bytes(machine))
    system.scratchpad = PortedSram(
        range=addresses,
        latency=machine["scratchpad.latency"],
        ports=machine["scratchpad.ports"],
        conf_table_reported=False,  # keeps its pages from the allocator
    )
    system.splitter = AddressSplitter(range=addresses)
    system.splitter.inside = system.scratchpad.cpu_side
    system.splitter.outside = system.cpu.dcache.cpu_side


def scratchpad_mapped_bytes(machine: Machine) -> int:
    """gem5 maps whole pages, so a smaller scratchpad still takes one."""
    return max(machine["scratchpad.size"], PAGE_BYTES)
