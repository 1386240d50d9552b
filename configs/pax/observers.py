"""Runs the program a second time, as an observer on the core's other thread or on another core."""

from __future__ import annotations

from pathlib import Path

from m5.objects import BaseO3CPU, Process, RiscvDecoder, RiscvISA, System

from pax.hierarchy import adopt, cache_behind, clock_of, data_port
from pax.memory import RAM_BYTES, device_port, make_cache
from pax.program import PROGRAM_NAME, Executable, frames_of
from pax.scratchpad import PAGE_BYTES
from pax.system import VECTOR_BITS, make_cpu
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.machine.observers import MAILBOX, SCRATCHPAD_WINDOW, SHARED_OFFSET
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.util.elf import symbol_value

# A multiple of every cache's size, so each of the observer's addresses has the victim's set.
_IMAGE_DISTANCE = RAM_BYTES // 2
_ARCHITECTURAL_REGISTERS = 64


class _ObserverProcess(Process):  # type: ignore[misc]
    _victim: Process
    _system: System
    _program: Executable
    _is_on_same_core: bool

    def init(self) -> None:
        """Before either program is loaded."""
        self.getCCObject().init()
        frames = frames_of(self._program, self._system)
        scratchpad = frames.get(SCRATCHPAD_BASE)
        own = {page: at + _IMAGE_DISTANCE for page, at in frames.items() if page < SCRATCHPAD_BASE}
        if max(own.values()) + PAGE_BYTES >= min(own.values()) + _IMAGE_DISTANCE // 2:
            raise UsageError(f"with an observer, a program may take {RAM_BYTES >> 22} MiB.")
        # Plain memory in the scratchpad's place, since the start-up code copies the tables there.
        for page in sorted(frames.keys() - own.keys()):
            own[page] = max(own.values()) + PAGE_BYTES
        # In the sets of the code, where the kernel has no data for it to displace.
        mailbox = own[self._program.first_page] + _IMAGE_DISTANCE // 2
        shared = {SHARED_OFFSET + page: frames[page] for page in self._shared_pages()}
        if scratchpad is not None and self._is_on_same_core:
            shared[SCRATCHPAD_WINDOW] = scratchpad
        for page, frame in {**own, **shared, MAILBOX: mailbox}.items():
            self.map(page, frame, PAGE_BYTES, True)
        self._victim.map(MAILBOX, mailbox, PAGE_BYTES, True)

    def _shared_pages(self) -> range:
        """The code, the constants and the variables, since a table may lie among any of them."""
        end = symbol_value(self._program.path, "__data_end")
        return range(self._program.first_page, end or 0, PAGE_BYTES)


def add_observer(
    system: System, machine: Machine, program: Executable, place: str, folder: Path
) -> None:
    """After a script's changes. It reads observer.stdin in `folder`, and writes observer.stdout."""
    stdin, stdout = (folder.absolute() / f"observer.{name}" for name in ("stdin", "stdout"))
    if not stdin.is_file():
        raise UsageError(f"--observer reads {stdin}, which is missing.")
    victim = system.cpu.workload[0]
    process = _ObserverProcess(
        executable=str(program.path),
        cmd=[PROGRAM_NAME],
        pid=int(victim.pid) + 1,
        input=str(stdin),
        output=str(stdout),
    )
    process._victim, process._system, process._program = victim, system, program
    process._is_on_same_core = place == "smt"
    if place == "smt":
        _add_thread(system, process, program.xlen)
    else:
        _add_core(system, machine, process, program.xlen)


def _add_thread(system: System, process: Process, xlen: int) -> None:
    """The queues and the reorder buffer are split evenly, and all else is shared."""
    cpu = system.cpu
    if not isinstance(cpu, BaseO3CPU):
        raise UsageError("--observer smt needs O3, and the script has put another CPU there.")
    system.multi_thread, cpu.numThreads = True, 2
    # A fence must be a cycle's first commit. Under round robin, a busy thread keeps it second.
    cpu.smtCommitPolicy, cpu.smtFetchPolicy = "OldestReady", "RoundRobin"
    isa = RiscvISA(riscv_type=f"RV{xlen}", vlen=VECTOR_BITS)
    for name, part in (("workload", process), ("isa", isa), ("decoder", RiscvDecoder(isa=isa))):
        adopt(cpu, name, [part])
    cpu.clear_child("interrupts")
    cpu.createInterruptController()
    for name in ("numPhysIntRegs", "numPhysFloatRegs", "numPhysVecRegs"):
        setattr(cpu, name, int(getattr(cpu, name)) + _ARCHITECTURAL_REGISTERS)


def _add_core(system: System, machine: Machine, process: Process, xlen: int) -> None:
    """A core as --core and --set describe it, with L1 caches of its own before the shared L2."""
    if "l2bus" not in system._children or cache_behind(data_port(system.cpu)) is system.l2:
        raise UsageError("--observer core joins system.l2bus, which the script has taken out.")
    cpu = system.observer = make_cpu(machine["core.kind"], machine, xlen)
    cpu.cpu_id, cpu.workload, cpu.clk_domain = 1, process, clock_of(system.cpu)
    cpu.createInterruptController()
    cpu.icache, cpu.dcache = (make_cache(machine, l1, system.uncore_clock) for l1 in ("l1i", "l1d"))
    cpu.icache_port, cpu.dcache_port = cpu.icache.cpu_side, cpu.dcache.cpu_side
    walkers = cpu.mmu.itb.walker.port, cpu.mmu.dtb.walker.port
    for port in (cpu.icache.mem_side, cpu.dcache.mem_side, *walkers):
        port.connect(device_port(system))
