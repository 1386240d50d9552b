"""All that is learnt from a kernel's traces, in one pass over them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paxsim.leak.layout import Layout, find_layout
from paxsim.leak.result import Site
from paxsim.leak.sites import Differences, add_differences, sites_of
from paxsim.leak.spec import LeakSpec
from paxsim.leak.traces import Trace, traces_of
from paxsim.leak.used_data import Objects, UsedData, used_data_of
from paxsim.build.toolchain import Program

# By opcode.
_STORES, _BRANCHES_AND_JUMPS = (0x23, 0x27), (0x63, 0x67, 0x6F)


@dataclass(frozen=True)
class Survey:
    sites: list[Site]
    used_data: UsedData
    layout: Layout | None  # for key recovery
    key_instructions: int  # of one key set-up


def survey_kernel(
    spec: LeakSpec, program: Program, suspects: Sequence[tuple[bytes, bytes]] = ()
) -> Survey:
    """`suspects` are keys and inputs to trace besides the usual ones."""
    found: Differences = {}
    accessed: set[int] = set()
    written: set[int] = set()
    kept: list[Trace] = []
    for trace in traces_of(spec, program, suspects):
        if kept:
            add_differences(found, kept[-1], trace)
        for phase, records in trace.phases.items():
            opcodes, addresses = records["word"] & 0x7F, records["address"]
            accessed.update(np.unique(addresses[~np.isin(opcodes, _BRANCHES_AND_JUMPS)]).tolist())
            if phase == spec.run.op:
                written.update(np.unique(addresses[np.isin(opcodes, _STORES)]).tolist())
        kept = [*kept, trace] if spec.method.recovers_key else [trace]
    layout = find_layout(program, kept) if spec.method.recovers_key else None
    if layout:  # the control reads these, even where the kernel does not
        accessed.update(layout.addresses.ravel().tolist())
    objects = Objects(program)
    return Survey(
        sites_of(program, found, {objects.at(address) for address in written}),
        used_data_of(program, objects, accessed),
        layout,
        kept[-1].instructions.get("keysetup", 0),
    )
