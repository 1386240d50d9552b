"""Judges a time that code outside the test may have moved.

A declassified function may take any time, and an op's setup leaves its mark on the caches and the
predictors. Where either depends on the secret, the clock says nothing of the code under test. So
every random sample is traced, and that code must take the same path and addresses in them all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paxsim.guest.bench import Bench
from paxsim.guest.harness import Call
from paxsim.leak.declassified import outside
from paxsim.leak.observer import Array
from paxsim.leak.result import Finding
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import fixed_secrets

_INSTRUCTIONS_A_RUN = 2_000_000


class _Sample(NamedTuple):
    setup: Array
    operation: Array
    tested: Array


def judge_by_traces(spec: LeakSpec, bench: Bench, finding: Finding) -> Finding:
    """`finding` is a leak. It stands unless only code outside the test differs between secrets."""
    (fixed,) = _traced(spec, bench, [fixed_secrets(spec)])
    step = max(1, _INSTRUCTIONS_A_RUN // (len(fixed.setup) + len(fixed.operation)))
    causes: dict[str, None] = {}
    for start in range(0, len(finding.tried), step):
        batch = finding.tried[start : start + step]
        for secrets, sample in zip(batch, _traced(spec, bench, batch), strict=True):
            if not np.array_equal(sample.tested, fixed.tested):
                return replace(finding, suspects=[secrets])
            if not np.array_equal(sample.operation, fixed.operation):
                causes["declassified functions"] = None
            if not np.array_equal(sample.setup, fixed.setup):
                causes["the untimed setup"] = None
    if not causes:
        return finding
    evidence = (
        f"the time varies, but the secret steers only {' and '.join(causes)}: the rest took the "
        f"same branches and addresses in traces of all {len(finding.tried)} random secrets"
    )
    figures = {**finding.figures, "constant_time": None}
    return replace(finding, leaks=False, evidence=evidence, figures=figures, suspects=())


def _traced(
    spec: LeakSpec, bench: Bench, secrets: Sequence[tuple[bytes, bytes]]
) -> Iterator[_Sample]:
    run, public = spec.run, spec.secrets.public_functions
    phases: dict[str, Call] = {}
    for number, pair in enumerate(secrets):
        probe = run.kind.probe(run, *pair)
        assert probe.prepare
        phases |= {f"setup {number}": probe.prepare, f"operation {number}": probe.operation}
    # One untraced operation comes first, since a library's first call may do more than the rest.
    first = run.kind.probe(run, *fixed_secrets(spec))
    parts = list(bench.trace(phases, [*first.preparation, first.operation]).values())
    for setup, operation in zip(parts[::2], parts[1::2], strict=True):
        yield _Sample(setup, operation, outside(bench.program, public, operation))
