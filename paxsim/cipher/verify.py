"""Checks a cipher kernel's output, so that no cycle count is reported for a wrong one."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from paxsim.build.compiler import Compiler
from paxsim.build.toolchain import Program
from paxsim.cipher.calls import (
    data_call,
    direction,
    key_of,
    known_answer_calls,
    set_key_call,
)
from paxsim.engines import Engine
from paxsim.errors import RunError, Unavailable
from paxsim.guest.bench import Bench
from paxsim.guest.harness import BUFFER_BYTES, Call, Reply
from paxsim.spec import RunSpec

# Around the usual widths of an unrolled loop, the shared CTR code's batch, and a byte's range.
_EDGE_COUNTS = (*range(1, 10), 15, 16, 17, 31, 32, 33, 63, 64, 65, 97, 257)


@dataclass(frozen=True)
class _Text:
    """Data that passed through the kernel from one IV, in one call or several.

    With no `key`, the kernel went on from the text before.
    """

    key: bytes
    iv: bytes
    given: bytes
    output: bytes
    where: str = ""


def _wrong(spec: RunSpec, engine: Engine, evidence: str) -> RunError:
    return RunError(
        f"the {spec.isa} kernel of {spec.workload} (RV{spec.xlen}) gave a wrong output on "
        f"{engine.name}, so no cycles are reported: {evidence}."
    )


def check_known_answer(spec: RunSpec, engine: Engine, output: bytes) -> None:
    answer = spec.definition.known_answer
    expected = answer.input if direction(spec) == "decrypt" else answer.output
    if output != expected:
        raise _wrong(spec, engine, f"{output.hex()}, where {answer.source} has {expected.hex()}")


def _missing(program: Program, way: str) -> list[str]:
    return [f for f in (f"kernel_set_{way}_key", f"kernel_{way}") if f not in program.symbols]


def check_kernel(spec: RunSpec, bench: Bench) -> None:
    """Tries the kernel with the counts and the counters at which kernels go wrong."""
    if missing := _missing(bench.program, direction(spec)):
        raise Unavailable(
            f"the {spec.isa} kernel of {spec.workload} cannot run --op {spec.op} in {spec.mode} "
            f"mode: it does not define {' or '.join(missing)}."
        )
    source = random.Random(0)
    key = source.randbytes(len(key_of(spec)))
    known, edges = known_answer_calls(spec), _edge_calls(spec, source)
    calls = [*known, set_key_call(spec, key), *edges]

    def check(quick: Bench) -> None:
        replies = quick.run_untimed(calls)
        check_known_answer(spec, quick.engine, replies[len(known) - 1].output)
        check_calls(spec, quick.engine, key, edges, replies[-len(edges) :])

    bench.quickly(check)


def _edge_calls(spec: RunSpec, source: random.Random) -> list[Call]:
    block, flight = spec.definition.block_bytes, spec.variant.blocks_in_flight

    def call(blocks: int, iv: bytes = b"") -> Call:
        return data_call(spec, source.randbytes(block * min(blocks, BUFFER_BYTES // block)), iv)

    counts = {*_EDGE_COUNTS, *(n * flight + step for n in (1, 2, 3) for step in (-1, 0, 1))} - {0}
    # Each call but the first goes on from the IV that the last one left.
    calls = [call(1, source.randbytes(block)), *map(call, sorted(counts)), call(1)]
    for carrying in range(1, block + 1) if spec.mode == "ctr" else ():
        # The carry falls inside a group of blocks, in a remainder, and between two calls.
        for before, blocks in ((flight + 1, 2 * flight + 3), (1, 2), (1, 1), (flight, flight)):
            kept = bytes(source.choices(range(255), k=block - carrying))
            counter = int.from_bytes(kept + b"\xff" * carrying) + 1 - before
            calls += [call(blocks, (counter % (1 << 8 * block)).to_bytes(block)), call(1)]
    return calls


def check_calls(
    spec: RunSpec, engine: Engine, key: bytes, calls: Sequence[Call], replies: Sequence[Reply]
) -> None:
    """Checks data calls that follow the setting of `key`."""
    keyed = [(b"" if position else key, call) for position, call in enumerate(calls)]
    check_keyed_calls(spec, engine, keyed, replies)


def check_keyed_calls(
    spec: RunSpec, engine: Engine, calls: Sequence[tuple[bytes, Call]], replies: Sequence[Reply]
) -> None:
    """Checks data calls, each with the key that was set just before it, if one was."""
    texts, iv = [], b""
    for (key, call), reply in zip(calls, replies, strict=True):
        iv = call.iv or iv
        where = f" in a call of {call.function} on {call.count}"
        if iv:
            where += f" from the IV {iv.hex()}" + ("" if call.iv else " that the last call left")
        texts.append(_Text(key, iv, call.data, reply.output, where))
        if spec.mode == "ctr":
            iv = _counter(iv, call.count)
        elif spec.mode == "cbc":
            iv = (call.data if spec.op == "decrypt" else reply.output)[-len(iv) :]
    _check_texts(spec, engine, texts)


def check_ecb(spec: RunSpec, engine: Engine, key: bytes, given: bytes, output: bytes) -> None:
    _check_texts(spec, engine, [_Text(key, b"", given, output)])


def _xor(left: bytes, right: bytes) -> bytes:
    return (int.from_bytes(left) ^ int.from_bytes(right[: len(left)])).to_bytes(len(left))


def _counter(iv: bytes, blocks: int) -> bytes:
    return ((int.from_bytes(iv) + blocks) % (1 << 8 * len(iv))).to_bytes(len(iv))


def _as_ecb(spec: RunSpec, text: _Text) -> dict[str, bytes]:
    """By direction, the ECB input whose output would have to be the other one's input."""
    plain, cipher = (text.output, text.given) if spec.op == "decrypt" else (text.given, text.output)
    if spec.mode == "cbc":
        plain = _xor(plain, text.iv + cipher)
    elif spec.mode == "ctr":
        counters = (_counter(text.iv, i) for i in range(len(plain) // len(text.iv)))
        plain, cipher = b"".join(counters), _xor(plain, cipher)
    return {"encrypt": plain, "decrypt": cipher}


def _check_texts(spec: RunSpec, engine: Engine, texts: Sequence[_Text]) -> None:
    """Every mode and direction is checked through one thing: base's ECB, a block at a time."""
    reference, block = reference_of(spec), spec.definition.block_bytes
    bench = replace(reference.bench(engine), max_cycles=1 << 40)
    way, back = (
        ("decrypt", "encrypt") if _missing(bench.program, "encrypt") else ("encrypt", "decrypt")
    )
    pairs = [_as_ecb(spec, text) for text in texts]
    calls, step = [Call(f"kernel_load_{way}_tables")], BUFFER_BYTES // block * block
    rekeyed = [position for position, text in enumerate(texts) if text.key or not position]
    for first, stop in pairwise([*rekeyed, len(texts)]):
        key, given = texts[first].key, b"".join(pair[way] for pair in pairs[first:stop])
        chunks = (given[i : i + step] for i in range(0, len(given), step))
        calls.append(Call(f"kernel_set_{way}_key", key, len(key)))
        calls += [Call(f"harness_{way}_singly", c, len(c) // block, len(c)) for c in chunks]
    replies = bench.quickly(lambda quick: quick.run_untimed(calls))
    expected, start = b"".join(reply.output for reply in replies), 0
    for text, pair in zip(texts, pairs, strict=True):
        difference = _xor(pair[back], expected[start : start + len(pair[back])])
        if right := difference.lstrip(b"\0"):
            raise _wrong(
                spec,
                engine,
                f"block {(len(difference) - len(right)) // block}{text.where} disagrees with "
                f"the {reference.isa} kernel on one block at a time",
            )
        start += len(difference)


def reference_of(spec: RunSpec) -> RunSpec:
    # A user's cipher with no base variant is still checked across modes, engines and directions.
    variants = spec.definition.variants
    variant = variants.get(("base", 64)) or variants.get(("base", 32)) or spec.variant
    return replace(
        spec,
        isa=variant.name,
        xlen=variant.xlen,
        key_schedule=variant.key_schedules[0],
        table_load="pti",
        defines=(),
        compiler=Compiler().name,
        opt=Compiler().level,
        machine=spec.checking_machine(variant),
    )
