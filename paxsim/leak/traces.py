"""Address traces of a kernel on secrets of the tracer's own, and where two of them differ.

Taint finds more, and sooner. But it needs the model, and it loses a secret that passes through a
branch of code that is not under test.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from paxsim.guest.bench import Bench
from paxsim.leak.declassified import outside
from paxsim.leak.observer import Array
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import fixed_secrets

_RANDOM_SECRETS, _RANDOM_LONG_SECRETS = 12, 2
_RETURN = 0x00008067


@dataclass(frozen=True)
class Trace:
    """For each phase, the (pc, word, address) of its loads, stores, branches and jumps.

    `tested` are the same, less those of declassified functions.
    """

    key: bytes
    data: bytes
    phases: dict[str, Array]
    instructions: dict[str, int]
    tested: dict[str, Array]


def usual_secrets(spec: LeakSpec) -> list[tuple[bytes, bytes]]:
    key_bytes, input_bytes = spec.secrets.key_bytes, spec.secrets.input_bytes
    source = spec.generator("traces")
    count = _RANDOM_LONG_SECRETS if spec.secrets.is_long else _RANDOM_SECRETS
    count = max(count, spec.samples if spec.test == "taint" else 0)
    secrets = [(source.bytes(key_bytes), source.bytes(input_bytes)) for _ in range(count)]
    # The extremes take the paths that random secrets seldom do.
    secrets += [(bytes([byte]) * key_bytes, bytes(input_bytes)) for byte in (0, 0xFF)]
    # Key recovery draws on the traces, so it gets none of the victim's key.
    return secrets if spec.method.recovers_key else [fixed_secrets(spec), *secrets]


def traces_of(
    spec: LeakSpec, bench: Bench, secrets: Sequence[tuple[bytes, bytes]]
) -> Iterator[Trace]:
    """One at a time: a curve's has millions of records."""
    for key, data in secrets:
        probe = spec.run.kind.probe(spec.run, key, data)
        phases = {"keysetup": probe.set_key} if probe.set_key else {}
        setup = [*probe.setup, *filter(None, [probe.prepare])]
        named = bench.trace(phases | {spec.run.op: probe.operation}, setup)
        accesses = {phase: part[part["address"] != 0] for phase, part in named.items()}
        tested = accesses
        if spec.secrets.public_functions:
            tested = {phase: outside(spec, bench.program, part) for phase, part in named.items()}
        yield Trace(key, data, accesses, {n: len(part) for n, part in named.items()}, tested)


def differences(first: Array, second: Array) -> list[tuple[int, int, int]]:
    """The lowest and the highest record of each pc that, on the same visit, went elsewhere."""
    if not np.array_equal(first["pc"], second["pc"]):
        _, ours, theirs = np.intersect1d(
            visits(first), visits(second), assume_unique=True, return_indices=True
        )
        first, second = first[ours], second[theirs]
    # A return only follows the branch that chose its caller.
    differs = (first["address"] != second["address"]) & (first["word"] != _RETURN)
    both = np.concatenate([first.compress(differs), second.compress(differs)])
    both = both[np.lexsort((both["address"], both["pc"]))]
    _, starts, counts = np.unique(both["pc"], return_index=True, return_counts=True)
    return list(both[np.r_[starts, starts + counts - 1]].tolist())


def visits(records: Array) -> Array:
    """A number for each record that stands for its pc and how often that has run before."""
    order = np.argsort(records["pc"], kind="stable")
    pcs = records["pc"][order].astype(np.int64)
    numbers = np.empty_like(pcs)
    numbers[order] = pcs << 32 | np.arange(len(pcs)) - pcs.searchsorted(pcs)
    return numbers
