from m5.params import Param
from m5.SimObject import SimObject


class PcProfiler(SimObject):  # type: ignore[misc]
    """Counts executions and cycles by pc, between the program's reset_stats and dump_stats."""

    type = "PcProfiler"
    cxx_header = "cpu/monitor/pc_profiler.hh"
    cxx_class = "gem5::PcProfiler"

    cpu = Param.BaseCPU("CPU to watch")
    file = Param.String("profile.bin", "Where the records go, in the output folder")
