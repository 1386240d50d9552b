"""A whole gem5 system from a machine description."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from m5.objects import (
    BaseCPU,
    PcReporter,
    RiscvAtomicSimpleCPU,
    RiscvISA,
    RiscvMinorCPU,
    RiscvO3CPU,
    RiscvTimingSimpleCPU,
    SEWorkload,
    StallCounter,
    System,
    TracingCPU,
)

from pax.defaults import make_predictor, pinned
from pax.extension import install_decoders, make_tables
from pax.memory import RAM_BYTES, add_clocks, add_memory, connect_cpu
from pax.minor import configure_minor
from pax.o3 import configure_o3
from pax.plugins import attach_plugins
from pax.program import make_process, read_executable
from paxsim.errors import UsageError
from paxsim.machine import Machine

CPU_CLASSES = {
    "ideal": RiscvAtomicSimpleCPU,
    "timing": RiscvTimingSimpleCPU,
    "inorder": RiscvMinorCPU,
    "o3": RiscvO3CPU,
}
_PIPELINES = {"inorder": configure_minor, "o3": configure_o3}
VECTOR_BITS = 128


def build_system(
    machine: Machine,
    program: str | Path,
    arguments: Sequence[str] = (),
    *,
    cpu_kind: str | None = None,
    first_cpu_kind: str | None = None,
    stock_decoder: bool = False,
) -> System:
    """The machine with the program loaded, ready for Root(full_system=False, system=...).

    `cpu_kind`, a key of CPU_CLASSES or "tracing", replaces the machine's core. With
    `first_cpu_kind` the program starts on system.first_cpu, and system.cpu waits for m5.switchCpus.
    """
    if machine["fabric.stripes"] and stock_decoder:
        raise UsageError("gem5's own decoder cannot reach the fabric. Set fabric.stripes=0.")
    executable = read_executable(Path(program))
    kind = cpu_kind or machine["core.kind"]
    system = System(workload=SEWorkload.init_compatible(str(executable.path)))
    add_clocks(system, machine)

    system.cpu = _make_cpu(kind, machine, executable.xlen)
    system.cpu.workload = make_process(executable, arguments, machine)
    cpus = [system.cpu]
    if first_cpu_kind:
        system.first_cpu = _make_cpu(first_cpu_kind, machine, executable.xlen)
        system.first_cpu.workload = system.cpu.workload
        system.cpu.switched_out = True
        cpus.insert(0, system.first_cpu)
    system.mem_mode = cpus[0].memory_mode()
    cpus[0].createInterruptController()

    # gem5 hands out pages in order, so starting RAM at the program's first page gives its image
    # the same cache sets as its virtual addresses would have.
    connect_cpu(system, cpus[0], add_memory(system, machine, executable.first_page % RAM_BYTES))

    if not stock_decoder:
        _add_extension(system, cpus, machine)
    system.pc_reporter = PcReporter()
    if kind not in ("ideal", "tracing"):
        system.stalls = _stall_counter(system.cpu, machine, kind)
    return system


def _make_cpu(kind: str, machine: Machine, xlen: int) -> BaseCPU:
    cpu = pinned({**CPU_CLASSES, "tracing": TracingCPU}[kind](cpu_id=0))
    cpu.isa = [RiscvISA(riscv_type=f"RV{xlen}", vlen=VECTOR_BITS)]
    cpu.createThreads()
    if kind in _PIPELINES:
        cpu.branchPred = make_predictor()
        _PIPELINES[kind](cpu, machine)
    return cpu


def _add_extension(system: System, cpus: Sequence[BaseCPU], machine: Machine) -> None:
    if tables := make_tables(system.cpu, machine):
        system.ptlu = tables
    for cpu in cpus:
        install_decoders(cpu, machine, tables)
    attach_plugins(system, machine, cpus)
    if machine["fabric.stripes"]:
        from pax.fabric import attach_fabric

        attach_fabric(system, system.cpu, machine)
        for cpu in cpus:
            cpu.decoder[0].coprocessor = system.fabric


def _stall_counter(cpu: BaseCPU, machine: Machine, kind: str) -> StallCounter:
    counter = StallCounter(cpu=cpu, width=1)
    if kind in _PIPELINES:
        counter.width = machine["core.width"]
        counter.predictors = [cpu.branchPred]
    if machine["memory.kind"] != "perfect":
        counter.icaches = [cpu.icache]
        counter.dcaches = [cpu.dcache]
    return counter
