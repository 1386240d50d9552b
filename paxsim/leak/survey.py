"""All that is learnt from a kernel's traces, in one pass over them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paxsim.build.operations import Operation, operations_of
from paxsim.guest.bench import Bench
from paxsim.leak.layout import Layout, find_layout
from paxsim.leak.observer import Array
from paxsim.leak.result import Site
from paxsim.leak.sites import Differences, add_differences, sites_of
from paxsim.leak.spec import LeakSpec
from paxsim.leak.traces import Trace, traces_of
from paxsim.leak.used_data import Objects, UsedData, used_data_of


@dataclass(frozen=True)
class Survey:
    sites: list[Site]
    used_data: UsedData
    layout: Layout | None  # for key recovery
    key_instructions: int  # of one key set-up
    traced_on: str


def survey_kernel(
    spec: LeakSpec, bench: Bench, suspects: Sequence[tuple[bytes, bytes]] = ()
) -> Survey:
    """`suspects` are keys and inputs to trace besides the usual ones."""
    program = bench.program
    found: Differences = {}
    operations: dict[int, Operation] = {}
    accessed: set[int] = set()
    written: set[int] = set()
    kept: list[Trace] = []
    for trace in traces_of(spec, bench, suspects):
        if kept:
            add_differences(found, kept[-1], trace)
        for phase, records in trace.phases.items():
            if new := set(np.unique(records["word"]).tolist()) - operations.keys():
                operations |= operations_of(new, program.xlen, program.plugins)
            stored = _addresses(records, operations, "store")
            accessed.update(stored, _addresses(records, operations, "load"))
            if phase == spec.run.op:
                written.update(stored)
        kept = [*kept, trace] if spec.method.recovers_key else [trace]
    layout = find_layout(program, kept) if spec.method.recovers_key else None
    if layout:  # the control reads these, even where the kernel does not
        accessed.update(layout.addresses.ravel().tolist())
    objects = Objects(program)
    return Survey(
        sites_of(program, found, operations, {objects.at(address) for address in written}),
        used_data_of(program, objects, accessed),
        layout,
        kept[-1].instructions.get("keysetup", 0),
        bench.engine.name,
    )


def _addresses(records: Array, operations: dict[int, Operation], role: str) -> list[int]:
    words = [word for word, operation in operations.items() if operation.role == role]
    return list(np.unique(records["address"][np.isin(records["word"], words)]).tolist())
