"""Runs a cipher, and turns the calls into cycles an operation."""

import random
from pathlib import Path

from paxsim.cipher.breakdown import scratchpad_spans, survey_of, surveyed_blocks, work_columns
from paxsim.cipher.calls import (
    data_call,
    has_table_loader,
    key_of,
    known_answer_calls,
    load_tables_call,
    set_key_call,
)
from paxsim.cipher.verify import check_calls, check_kernel, check_known_answer
from paxsim.guest import scratchpad
from paxsim.guest.bench import Bench
from paxsim.guest.harness import BUFFER_BYTES, Call
from paxsim.guest.steady import Round, Script, Series, time_script
from paxsim.guest.tables import Survey
from paxsim.spec import Measurement, RunSpec

# The short call's bytes. The long call has three times as many.
SHORT_CALL_BYTES = 256


def _call_blocks(spec: RunSpec) -> tuple[int, ...]:
    """The blocks in each call of a round."""
    if spec.cache_state != "warm":
        return (1,)
    block, flight = spec.definition.block_bytes, spec.variant.blocks_in_flight
    short = -(-SHORT_CALL_BYTES // (block * flight)) * flight
    return short, 3 * short


def data_series(spec: RunSpec, bench: Bench, found: Survey) -> Series:
    block, blocks = spec.definition.block_bytes, _call_blocks(spec)

    def data_round(which: Round) -> list[Call]:
        fresh = random.Random(f"{spec.seed} data {which}").randbytes
        calls = [data_call(spec, fresh(count * block), fresh(block)) for count in blocks]
        return [found.in_cache_state(bench, call) for call in calls]

    instructions = found.instructions["data"] * sum(blocks) // surveyed_blocks(spec)
    return Series(data_round, instructions, stats=True)


def script_for(spec: RunSpec, bench: Bench, found: Survey) -> Script:
    answer, block = spec.definition.known_answer, spec.definition.block_bytes

    def key_round(which: Round) -> list[Call]:
        source = random.Random(f"{spec.seed} key {which}")
        given = spec.key if which.is_timed else None
        key = source.randbytes(len(key_of(spec))) if given is None else given
        return [found.in_cache_state(bench, set_key_call(spec, key))]

    times_key = spec.op == "keysetup"
    script: dict[str, list[Call] | Series] = {
        "known answer": known_answer_calls(spec),
        "tables": [found.in_cache_state(bench, load_tables_call(spec))],
        "key": Series(key_round, found.instructions["key"], warmed=True, stats=times_key),
    }
    if not times_key:
        script["data"] = data_series(spec, bench, found)
    script[scratchpad.PHASE] = scratchpad.load_calls(bench, found, scratchpad_spans(spec, bench))
    # The user's input comes last, so that it leaves no mark on the caches and the predictors.
    message = spec.input or (answer.output if spec.op == "decrypt" else answer.input)
    step = BUFFER_BYTES // block * block
    script["own key"] = [set_key_call(spec, key_of(spec))]
    script["own input"] = [
        data_call(spec, message[at : at + step], b"" if at else spec.iv or bytes(block))
        for at in range(0, len(message), step)
    ]
    return script


def measure(spec: RunSpec, bench: Bench, outdir: Path) -> Measurement:
    check_kernel(spec, bench)
    program, engine = bench.program, bench.engine
    found, timed = survey_of(spec, bench), "key" if spec.op == "keysetup" else "data"
    found.warn_of_cached_tables(bench, timed)
    run = time_script(bench, script_for(spec, bench, found), outdir)

    check_known_answer(spec, engine, run.output("known answer"))
    for key_phase, data_phase in (("key", "data"), ("own key", "own input")):
        if data_phase in run.calls:
            key = run.calls[key_phase][-1].data
            check_calls(spec, engine, key, run.calls[data_phase], run.replies[data_phase])

    table_cycles, key_cycles = scratchpad.load_cycles(run), round(run.cycles["key"])
    functions = [run.calls[phase][-1].function for phase in ("key", timed)]
    functions += scratchpad.load_functions(run)
    if has_table_loader(spec, program):
        table_cycles += run.replies["tables"][0].cycles - run.replies["empty"][-1].cycles
        functions.append(load_tables_call(spec).function)
    return Measurement(
        output=run.output("own input"),
        cycles_per_op=key_cycles if timed == "key" else run.cycles[timed],
        instructions_per_op=run.instructions[timed],
        setup_cycles=table_cycles + key_cycles,
        footprint=found.footprint(program, functions),
        host_seconds=run.host_seconds,
        stats_ops=1 if timed == "key" else run.calls[timed][-1].count,
        extra={
            "table_load_cycles": table_cycles,
            "key_setup_cycles": key_cycles,
            **work_columns(spec, bench, found),
        },
    )
