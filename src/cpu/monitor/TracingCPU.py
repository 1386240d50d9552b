from m5.objects.BaseAtomicSimpleCPU import BaseAtomicSimpleCPU
from m5.objects.RiscvCPU import RiscvCPU
from m5.objects.RiscvMMU import RiscvMMU
from m5.params import Param


class TracingCPU(BaseAtomicSimpleCPU, RiscvCPU):  # type: ignore[misc]
    """The Atomic CPU, which also records each instruction between reset_stats and dump_stats."""

    type = "TracingCPU"
    cxx_header = "cpu/monitor/tracing_cpu.hh"
    cxx_class = "gem5::TracingCPU"

    mmu = RiscvMMU()

    file = Param.String("trace.bin", "Where the records go, in the output folder")
