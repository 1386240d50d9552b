from m5.params import Param
from m5.proxy import Parent
from m5.SimObject import SimObject
from m5.util.pybind import PyBindMethod


class PcReporter(SimObject):  # type: ignore[misc]
    """Tells where the guest is, on request and when gem5 aborts, and what its memory holds."""

    type = "PcReporter"
    cxx_header = "cpu/monitor/pc_reporter.hh"
    cxx_class = "gem5::PcReporter"
    cxx_exports = [PyBindMethod("pc"), PyBindMethod("peek")]  # noqa: RUF012

    system = Param.System(Parent.any, "System whose first thread is reported")
