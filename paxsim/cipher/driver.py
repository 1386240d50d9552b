"""Checks a request for a cipher, runs it, and turns the calls into cycles an operation."""

import random
from pathlib import Path

from paxsim.cipher.breakdown import survey_of, surveyed_blocks, work_per_op
from paxsim.cipher.calls import (
    data_call,
    key_of,
    known_answer_calls,
    load_tables_call,
    set_key_call,
)
from paxsim.cipher.verify import check_calls, check_kernel, check_known_answer
from paxsim.engines.base import Engine
from paxsim.errors import Unavailable, UsageError
from paxsim.guest.harness import BUFFER_BYTES, Call
from paxsim.util.names import describe_lengths
from paxsim.spec import Measurement, RunSpec
from paxsim.guest.steady import Round, Script, Series, time_script
from paxsim.guest.tables import Survey
from paxsim.build.toolchain import Program

OPS = ("encrypt", "decrypt", "keysetup")

# The short call's bytes. The long call has three times as many.
SHORT_CALL_BYTES = 256


def check(spec: RunSpec) -> None:
    cipher = spec.definition
    block = cipher.block_bytes
    if spec.key is not None and len(spec.key) not in cipher.key_bytes:
        raise UsageError(
            f"{cipher.name} takes a key of {describe_lengths(cipher.key_bytes)} bytes, "
            f"not {len(spec.key)}."
        )
    if spec.input is not None and (not spec.input or len(spec.input) % block):
        raise UsageError(
            f"the input has {len(spec.input)} bytes, and {cipher.name} takes one or more whole "
            f"blocks of {block}. Pad it or cut it."
        )
    if block == 1 and spec.mode != "ecb":
        raise Unavailable(f"{cipher.name} is a stream cipher and has no modes. Leave out --mode.")
    if spec.iv is not None and spec.mode == "ecb":
        raise UsageError("ECB takes no IV. Leave out --iv, or choose --mode cbc or ctr.")
    if spec.iv is not None and len(spec.iv) != block:
        raise UsageError(f"{cipher.name} takes an IV of {block} bytes, not {len(spec.iv)}.")


def _call_blocks(spec: RunSpec) -> tuple[int, ...]:
    """The blocks in each call of a round."""
    if spec.cache_state != "warm":
        return (1,)
    block, flight = spec.definition.block_bytes, spec.variant.blocks_in_flight
    short = -(-SHORT_CALL_BYTES // (block * flight)) * flight
    return short, 3 * short


def _script(spec: RunSpec, found: Survey) -> Script:
    answer, block = spec.definition.known_answer, spec.definition.block_bytes
    blocks = _call_blocks(spec)

    def key_round(which: Round) -> list[Call]:
        source = random.Random(f"{spec.seed} key {which}")
        given = spec.key if which.is_timed else None
        key = source.randbytes(len(key_of(spec))) if given is None else given
        return [found.in_cache_state(spec, set_key_call(spec, key))]

    def data_round(which: Round) -> list[Call]:
        fresh = random.Random(f"{spec.seed} data {which}").randbytes
        calls = [data_call(spec, fresh(count * block), fresh(block)) for count in blocks]
        return [found.in_cache_state(spec, call) for call in calls]

    times_key = spec.op == "keysetup"
    script: dict[str, list[Call] | Series] = {
        "known answer": known_answer_calls(spec),
        "tables": [found.in_cache_state(spec, load_tables_call(spec))],
        "key": Series(key_round, found.instructions["key"], warmed=True, stats=times_key),
    }
    if not times_key:
        instructions = found.instructions["data"] * sum(blocks) // surveyed_blocks(spec)
        script["data"] = Series(data_round, instructions, stats=True)
    # The user's input comes last, so that it leaves no mark on the caches and the predictors.
    message = spec.input or (answer.output if spec.op == "decrypt" else answer.input)
    step = BUFFER_BYTES // block * block
    script["own key"] = [set_key_call(spec, key_of(spec))]
    script["own input"] = [
        data_call(spec, message[at : at + step], b"" if at else spec.iv or bytes(block))
        for at in range(0, len(message), step)
    ]
    return script


def script_for(spec: RunSpec, program: Program) -> Script:
    """The calls of a run. Its last Series gives cycles_per_op."""
    return _script(spec, survey_of(spec, program))


def measure(spec: RunSpec, program: Program, engine: Engine, outdir: Path) -> Measurement:
    check_kernel(spec, program)
    found, timed = survey_of(spec, program), "key" if spec.op == "keysetup" else "data"
    found.warn_of_cached_tables(spec, timed)
    run = time_script(spec, program, engine, outdir, _script(spec, found))

    check_known_answer(spec, engine, run.output("known answer"))
    for key_phase, data_phase in (("key", "data"), ("own key", "own input")):
        if data_phase in run.calls:
            key = run.calls[key_phase][-1].data
            check_calls(spec, engine, key, run.calls[data_phase], run.replies[data_phase])

    load_tables = load_tables_call(spec).function
    has_tables = program.symbols[load_tables] != program.symbols["kernel_has_no_tables"]
    table_cycles = run.replies["tables"][0].cycles - run.replies["empty"][-1].cycles
    table_cycles, key_cycles = table_cycles if has_tables else 0, round(run.cycles["key"])
    functions = [run.calls[phase][-1].function for phase in ("key", timed)]
    return Measurement(
        output=run.output("own input"),
        cycles_per_op=key_cycles if timed == "key" else run.cycles[timed],
        instructions_per_op=run.instructions[timed],
        setup_cycles=table_cycles + key_cycles,
        footprint=found.footprint(program, [*functions, load_tables] if has_tables else functions),
        host_seconds=run.host_seconds,
        stats_ops=1 if timed == "key" else run.calls[timed][-1].count,
        extra={
            "table_load_cycles": table_cycles,
            "key_setup_cycles": key_cycles,
            **{f"work_{kind}": count for kind, count in work_per_op(spec).items()},
        },
    )
