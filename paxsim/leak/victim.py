"""A kernel as the observer's subject, and the check that it computed the right thing."""

import numpy as np

from paxsim.engines.base import Engine
from paxsim.leak.observer import BUFFER_ALIGNMENT, Array, Step, Subject, round_up
from paxsim.leak.spec import LeakSpec

# Each further key costs a run of the reference, so few are checked when every sample has its own.
_CHECKED_KEYS, _CHECKED_BLOCKS = 4, 4096
# What the default t-test spends on setting up keys. One of Blowfish's costs hundreds of blocks.
_KEY_INSTRUCTIONS_A_SAMPLE = 3000


def random_bytes(spec: LeakSpec, purpose: str, rows: int, width: int) -> Array:
    """More rows leave the first ones as they were."""
    data = bytearray(spec.generator(purpose).bytes(rows * width))
    return np.frombuffer(data, np.uint8).reshape(rows, width)


def fixed_secrets(spec: LeakSpec) -> tuple[bytes, bytes]:
    """The victim's key and its fixed input: the user's, or made up from the seed."""
    key = (
        spec.secrets.fixed_key
        or spec.run.key
        or spec.generator("key").bytes(spec.secrets.key_bytes)
    )
    data = spec.run.input or spec.generator("input").bytes(spec.secrets.input_bytes)
    # A key that is a number may have been given with more leading zeros, or fewer.
    key = key.rjust(spec.secrets.key_bytes, b"\0")[-spec.secrets.key_bytes :]
    return key, data[: spec.secrets.input_bytes]


def repeated(value: bytes, rows: int) -> Array:
    return np.tile(np.frombuffer(value, np.uint8), (rows, 1))


def samples_on_one_key(spec: LeakSpec, samples: int, key_instructions: int) -> int:
    """How many of the first samples share a key. Each of the others sets up its own."""
    # A stream cipher's state moves on, so even its fixed key is set anew for each sample.
    if spec.vary == "key" or spec.secrets.state_moves:
        return 0
    if spec.vary != "all":
        return samples
    affordable = spec.samples * _KEY_INSTRUCTIONS_A_SAMPLE // key_instructions
    rekeyed = max(affordable, spec.method.enough)
    return samples - rekeyed if rekeyed < spec.samples else 0


def subject_of(spec: LeakSpec, keys: Array, inputs: Array, on_one_key: int) -> Subject:
    """The victim on a key and an input for each sample. The first `on_one_key` keys are equal."""
    run = spec.run
    first = run.kind.probe(run, keys[0].tobytes(), inputs[0].tobytes())
    call, set_key, setup = first.operation, first.set_key, first.preparation
    timed = Step(call.function, 0, call.count)
    if set_key is None:
        pairs = [(key.tobytes(), data.tobytes()) for key, data in zip(keys, inputs, strict=True)]
        probes = {pair: run.kind.probe(run, *pair) for pair in set(pairs)}
        operands = b"".join((probes[p].prepare or probes[p].operation).data for p in pairs)
        records = np.frombuffer(operands, np.uint8).reshape(len(keys), -1)
        if load := first.prepare:
            step = Step(load.function, 0, load.count)
            return Subject(records, timed, load.out_bytes, step, first.setup, output_lags=True)
        return Subject(records, timed, call.out_bytes, setup=setup)
    if on_one_key == len(keys):
        return Subject(inputs, timed, call.out_bytes, setup=setup)
    key_at = round_up(inputs.shape[1], BUFFER_ALIGNMENT)
    records = np.hstack([np.pad(inputs, ((0, 0), (0, key_at - inputs.shape[1]))), keys])
    prepare = Step(set_key.function, key_at, set_key.count)
    return Subject(records, timed, call.out_bytes, prepare, setup, on_one_key)


def check_outputs(
    spec: LeakSpec, engine: Engine, key: bytes, keys: Array, inputs: Array, outputs: Array
) -> None:
    """Checks the last samples, which any damage to the victim's state would have reached.

    A block cipher's samples under the fixed `key` take one run of the reference between them.
    """
    run = spec.run
    for output in outputs:
        run.kind.check_guards(run, output.tobytes())
    can_join = spec.secrets.input_bytes > 0 and not spec.secrets.state_moves
    together = (keys == np.frombuffer(key, np.uint8)).all(axis=1) & can_join
    if together.any():
        given, got = (rows[together][-_CHECKED_BLOCKS:].tobytes() for rows in (inputs, outputs))
        run.kind.check_probes(run, engine, key, given, got)
    for sample in np.flatnonzero(~together)[-_CHECKED_KEYS:]:
        key, given, got = (rows[sample].tobytes() for rows in (keys, inputs, outputs))
        run.kind.check_probes(run, engine, key, given, got)
