"""Address traces of a kernel on secrets of the tracer's own. They always come from the model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paxsim.engines.model import ModelEngine
from paxsim.guest.harness import job_for
from paxsim.leak.observer import Array
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import fixed_secrets
from paxsim.util.outfolder import folder_or_scratch
from paxsim.build.toolchain import Program

_RANDOM_SECRETS, _RANDOM_CURVE_SECRETS = 12, 2


@dataclass(frozen=True)
class Trace:
    """For each phase, the (pc, word, address) of its loads, stores, branches and jumps."""

    key: bytes
    data: bytes
    phases: dict[str, Array]
    instructions: dict[str, int]


def _secrets(spec: LeakSpec) -> list[tuple[bytes, bytes]]:
    key_bytes, input_bytes = spec.run.driver.secret_sizes(spec.run)
    source = spec.generator("traces")
    count = _RANDOM_SECRETS if spec.is_cipher else _RANDOM_CURVE_SECRETS
    secrets = [(source.bytes(key_bytes), source.bytes(input_bytes)) for _ in range(count)]
    # The extremes take the paths that random secrets seldom do.
    secrets += [(bytes([byte]) * key_bytes, bytes(input_bytes)) for byte in (0, 0xFF)]
    # Key recovery draws on the traces, so it gets none of the victim's key.
    return secrets if spec.method.recovers_key else [*secrets, fixed_secrets(spec)]


def traces_of(
    spec: LeakSpec, program: Program, suspects: Sequence[tuple[bytes, bytes]] = ()
) -> Iterator[Trace]:
    """One at a time: a curve's has millions of records."""
    run, model = spec.run, ModelEngine()
    for key, data in [*_secrets(spec), *suspects]:
        setup, operation = run.driver.probe_calls(run, key, data)
        phases = {run.op: operation}
        if setup and setup[-1].data:
            phases = {"keysetup": setup[-1]} | phases
        calls = [call for call in setup if not call.data]
        calls += [replace(call, stats=True) for call in phases.values()]
        with folder_or_scratch(None) as folder:
            records = model.trace(job_for(program, calls, run.machine, run.max_cycles), folder)
        # Each phase starts at the same instruction of the harness.
        parts = np.split(records, np.flatnonzero(records["pc"] == records["pc"][0])[1:])
        named = dict(zip(phases, parts, strict=True))
        accesses = {phase: part[part["address"] != 0] for phase, part in named.items()}
        yield Trace(key, data, accesses, {phase: len(part) for phase, part in named.items()})
