from m5.objects.AbstractMemory import AbstractMemory
from m5.params import Param, VectorResponsePort


class PortedSram(AbstractMemory):  # type: ignore[misc]
    """A pipelined memory with a fixed latency, for a scratchpad or a perfect memory."""

    type = "PortedSram"
    cxx_header = "mem/scratchpad/ported_sram.hh"
    cxx_class = "gem5::memory::PortedSram"

    latency = Param.Cycles(1, "Cycles from the start of an access to its response")
    ports = Param.Unsigned(1, "Reads that can start in a cycle, and as many writes; 0: no limit")
    banks = Param.Unsigned(0, "Banks of 4-byte words, each with one access a cycle; 0: unbanked")

    cpu_side = VectorResponsePort("To any number of requestors")
