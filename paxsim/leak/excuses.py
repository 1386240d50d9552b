"""Judges a leak that code outside the test may have caused.

A declassified function may take any time, and an op's setup leaves its mark on the caches and the
predictors. Where the secret reaches either, the clock says nothing of the code under test. That
code is cleared only if taint finds no risk in it, such as a division, which no trace shows. It must
also take the same path and addresses in traces of every random sample.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from paxsim.guest.bench import Bench
from paxsim.guest.harness import NOTHING, Call
from paxsim.leak.declassified import outside
from paxsim.leak.observer import Array
from paxsim.leak.result import Finding
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import fixed_secrets

_INSTRUCTIONS_A_RUN = 2_000_000


def judge_by_traces(
    spec: LeakSpec, bench: Bench, finding: Finding, untested: Sequence[str]
) -> Finding:
    """`finding` is a leak. It stands unless only the `untested` code differs between secrets."""
    ((fixed, instructions),) = _traced(spec, bench, [fixed_secrets(spec)])
    step = max(1, _INSTRUCTIONS_A_RUN // instructions)
    for start in range(0, len(finding.tried), step):
        batch = finding.tried[start : start + step]
        for secrets, (tested, _) in zip(batch, _traced(spec, bench, batch), strict=True):
            if not np.array_equal(tested, fixed):
                return replace(finding, suspects=[secrets])
    evidence = (
        f"readings vary, but the secret steers only {' and '.join(untested)}: the rest took the "
        f"same branches and addresses in traces of all {len(finding.tried)} random secrets"
    )
    figures = {**finding.figures, "constant_time": None}
    return replace(finding, leaks=False, evidence=evidence, figures=figures, suspects=())


def _traced(
    spec: LeakSpec, bench: Bench, secrets: Sequence[tuple[bytes, bytes]]
) -> Iterator[tuple[Array, int]]:
    """For each sample, the trace of the code under test, and the instructions of it all."""
    run = spec.run
    phases: dict[str, Call] = {}
    for number, pair in enumerate(secrets):
        probe = run.kind.probe(run, *pair)
        phases |= {
            f"setup {number}": probe.prepare or NOTHING,
            f"operation {number}": probe.operation,
        }
    # One untraced operation comes first, since a library's first call may do more than the rest.
    first = run.kind.probe(run, *fixed_secrets(spec))
    parts = list(bench.trace(phases, [*first.preparation, first.operation]).values())
    for setup, operation in zip(parts[::2], parts[1::2], strict=True):
        yield outside(spec, bench.program, operation), len(setup) + len(operation)
