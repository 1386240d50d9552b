"""Address traces of a kernel on secrets of the tracer's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paxsim.guest.bench import Bench
from paxsim.leak.declassified import outside
from paxsim.leak.observer import Array
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import fixed_secrets

_RANDOM_SECRETS, _RANDOM_LONG_SECRETS = 12, 2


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


def _secrets(spec: LeakSpec) -> list[tuple[bytes, bytes]]:
    key_bytes, input_bytes = spec.secrets.key_bytes, spec.secrets.input_bytes
    source = spec.generator("traces")
    count = _RANDOM_LONG_SECRETS if spec.secrets.is_long else _RANDOM_SECRETS
    secrets = [(source.bytes(key_bytes), source.bytes(input_bytes)) for _ in range(count)]
    # The extremes take the paths that random secrets seldom do.
    secrets += [(bytes([byte]) * key_bytes, bytes(input_bytes)) for byte in (0, 0xFF)]
    # Key recovery draws on the traces, so it gets none of the victim's key.
    return secrets if spec.method.recovers_key else [*secrets, fixed_secrets(spec)]


def traces_of(
    spec: LeakSpec, bench: Bench, suspects: Sequence[tuple[bytes, bytes]] = ()
) -> Iterator[Trace]:
    """One at a time: a curve's has millions of records."""
    for key, data in [*_secrets(spec), *suspects]:
        probe = spec.run.kind.probe(spec.run, key, data)
        phases = {"keysetup": probe.set_key} if probe.set_key else {}
        setup = [*probe.setup, *filter(None, [probe.prepare])]
        named = bench.trace(phases | {spec.run.op: probe.operation}, setup)
        accesses = {phase: part[part["address"] != 0] for phase, part in named.items()}
        tested = accesses
        if public := spec.secrets.public_functions:
            tested = {phase: outside(bench.program, public, part) for phase, part in named.items()}
        yield Trace(key, data, accesses, {n: len(part) for n, part in named.items()}, tested)
