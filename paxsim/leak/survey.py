"""All that is learnt of a kernel without timing it: by taint, and from its traces."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paxsim.build.operations import Operation, operations_of
from paxsim.engines.base import LimitReached
from paxsim.errors import RunError
from paxsim.guest.bench import Bench
from paxsim.leak.layout import Layout, find_layout
from paxsim.leak.observer import Array
from paxsim.leak.result import Site
from paxsim.leak.sites import merged, risk_of, sites_of
from paxsim.leak.spec import LeakSpec
from paxsim.leak.taint import SETUP, Reach, follow_secrets
from paxsim.leak.traces import Trace, differences, traces_of, usual_secrets
from paxsim.leak.used_data import Objects, UsedData, used_data_of

Secrets = Sequence[tuple[bytes, bytes]]


@dataclass(frozen=True)
class Survey:
    sites: list[Site]
    used_data: UsedData
    layout: Layout | None  # for key recovery
    key_instructions: int  # of one key set-up
    traced_on: str
    untested: list[str]  # the code outside the test whose time the secret may change
    taint_failure: str  # why the model could not follow the secret, if it could not


def survey_kernel(spec: LeakSpec, bench: Bench, suspects: Secrets = ()) -> Survey:
    """`suspects` are keys and inputs to try besides the usual ones."""
    secrets = [*suspects, *usual_secrets(spec)]
    try:
        reaches, failure = _taint(spec, bench, secrets), ""
    except LimitReached:
        raise
    except RunError as error:
        reaches, failure = [], str(error).partition(". ")[0]
    return bench.quickly(lambda quick: _with_traces(spec, quick, secrets, reaches, failure))


def _taint(spec: LeakSpec, bench: Bench, secrets: Secrets) -> list[Reach]:
    """Unless a secret steers a branch, all take one path, and the first stands for them all."""
    found, fewest = list[Reach](), spec.samples if spec.test == "taint" else 1
    for number, reaches in enumerate(follow_secrets(spec, bench, secrets), 1):
        found += reaches
        if number >= fewest and not any(each.kind in ("branch", "jump") for each in found):
            break
    return found


def _with_traces(
    spec: LeakSpec, bench: Bench, secrets: Secrets, reaches: list[Reach], failure: str
) -> Survey:
    program, tainted = bench.program, merged(each for each in reaches if each.is_tested)
    public = spec.secrets.public_functions
    untested = {
        "declassified functions": any(each.declassified for each in reaches),
        "the untimed setup": any(each.phase == SETUP for each in reaches),
    }
    if failure:
        untested = dict(zip(untested, (bool(public), spec.secrets.has_setup), strict=True))
    compares = bool(failure or public or any(untested.values()))
    if not (compares or spec.method.recovers_key or (tainted and spec.test != "taint")):
        secrets = secrets[:1]

    operations: dict[int, Operation] = {}
    accessed, stored = set[int](), set[int]()
    differing: list[Reach] = []
    kept: list[Trace] = []
    for trace in traces_of(spec, bench, secrets):
        for phase, records in trace.phases.items():
            words = {*np.unique(records["word"]).tolist(), *(each.word for each in tainted)}
            if new := words - operations.keys():
                operations |= operations_of(new, program.xlen, program.plugins)
            stores = _addresses(records, operations, "store")
            accessed.update(stores, _addresses(records, operations, "load"))
            stored.update(stores if phase == spec.run.op else ())
            if compares and kept:
                for pc, word, at in differences(kept[-1].tested[phase], trace.tested[phase]):
                    differing += [Reach(operations[word].role, phase, pc, word, (at, at), (at, at))]
        kept = [*kept, trace] if spec.method.recovers_key else [trace]

    layout = find_layout(program, kept) if spec.method.recovers_key else None
    if layout:  # the control reads these, even where the kernel does not
        accessed.update(layout.addresses.ravel().tolist())
    objects = Objects(program)
    written = {objects.at(address) for address in stored}
    # Traces also differ in all that merely follows a secret branch, so taint's list comes first.
    if all(risk_of(each, program, spec.run.machine, written) == "none" for each in tainted):
        tainted = merged([*tainted, *differing])
    return Survey(
        sites_of(program, spec.run.machine, tainted, operations, written),
        used_data_of(program, objects, accessed),
        layout,
        kept[-1].instructions.get("keysetup", 0),
        bench.engine.name,
        [name for name, is_reached in untested.items() if is_reached],
        failure,
    )


def _addresses(records: Array, operations: dict[int, Operation], role: str) -> list[int]:
    words = [word for word, operation in operations.items() if operation.role == role]
    return list(np.unique(records["address"][np.isin(records["word"], words)]).tolist())
