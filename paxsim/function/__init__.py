"""Any C function as a workload: one whose manifest has `ops`."""
