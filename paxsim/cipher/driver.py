"""Runs a cipher, and turns the calls into cycles an operation."""

import random
from dataclasses import replace
from pathlib import Path

from paxsim.cipher import message
from paxsim.cipher.breakdown import scratchpad_spans, survey_of, surveyed_blocks, work_columns
from paxsim.cipher.calls import (
    data_call,
    has_table_loader,
    key_for,
    key_of,
    known_answer_calls,
    load_tables_call,
    set_key_call,
)
from paxsim.cipher.message import Messages
from paxsim.cipher.verify import check_calls, check_kernel, check_keyed_calls, check_known_answer
from paxsim.guest import scratchpad
from paxsim.guest.bench import Bench
from paxsim.guest.harness import BUFFER_BYTES, Call
from paxsim.guest.steady import Round, Script, Series, Timing, time_script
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


def _key_series(spec: RunSpec, bench: Bench, found: Survey) -> Series:
    def key_round(which: Round) -> list[Call]:
        return [found.in_cache_state(bench, set_key_call(spec, key_for(spec, which)))]

    return Series(key_round, found.instructions["key"], warmed=True, stats=spec.op == "keysetup")


def script_for(spec: RunSpec, bench: Bench, found: Survey) -> Script:
    script: dict[str, list[Call] | Series] = {
        "known answer": known_answer_calls(spec),
        "tables": [found.in_cache_state(bench, load_tables_call(spec))],
        "key": _key_series(spec, bench, found),
    }
    if spec.op != "keysetup" and spec.message_bytes is None:
        script["data"] = data_series(spec, bench, found)
    script[scratchpad.PHASE] = scratchpad.load_calls(bench, found, scratchpad_spans(spec, bench))
    # The user's input comes last, so that it leaves no mark on the caches and the predictors.
    answer, block = spec.definition.known_answer, spec.definition.block_bytes
    own = spec.input or (answer.output if spec.op == "decrypt" else answer.input)
    step = BUFFER_BYTES // block * block
    script["own key"] = [set_key_call(spec, key_of(spec))]
    script["own input"] = [
        data_call(spec, own[at : at + step], b"" if at else spec.iv or bytes(block))
        for at in range(0, len(own), step)
    ]
    return script


def measure(spec: RunSpec, bench: Bench, outdir: Path) -> Measurement:
    check_kernel(spec, bench)
    found, timed = survey_of(spec, bench), "key" if spec.op == "keysetup" else "data"
    found.warn_of_cached_tables(bench, timed)
    if spec.message_bytes is not None:
        return _measure_message(
            spec, Messages.prepare(spec, bench, spec.rekey), spec.message_bytes, outdir
        )
    run = time_script(bench, script_for(spec, bench, found), outdir)
    setup = _checked_setup(spec, bench, found, run)
    setup = replace(setup, extra={**setup.extra, **work_columns(spec, bench, found)})
    if timed == "key":
        return setup
    return replace(
        setup,
        cycles_per_op=run.cycles[timed],
        instructions_per_op=run.instructions[timed],
        stats_ops=run.calls[timed][-1].count,
    )


def _measure_message(spec: RunSpec, kernel: Messages, length: int, outdir: Path) -> Measurement:
    """The operation is still a block, and takes its share of the message."""
    bench, blocks = kernel.bench, -(-length // spec.definition.block_bytes)
    run = time_script(
        bench, {**kernel.script(blocks), **script_for(spec, bench, kernel.found)}, outdir
    )
    setup = _checked_setup(spec, bench, kernel.found, run)
    calls = kernel.as_data_calls(run.calls[message.PHASE])
    check_keyed_calls(spec, bench.engine, calls, run.replies[message.PHASE])
    cycles = run.cycles[message.PHASE]
    figures = {"cycles_per_message": round(cycles, 4), "cycles_per_byte": round(cycles / length, 4)}
    return replace(
        setup,
        cycles_per_op=cycles / blocks,
        instructions_per_op=run.instructions[message.PHASE] / blocks,
        stats_ops=blocks,
        extra={**figures, **setup.extra},
    )


def _checked_setup(spec: RunSpec, bench: Bench, found: Survey, run: Timing) -> Measurement:
    """Checks the outputs of `script_for`'s phases. The measurement's operation is key set-up."""
    check_known_answer(spec, bench.engine, run.output("known answer"))
    for key_phase, data_phase in (("key", "data"), ("own key", "own input")):
        if data_phase in run.calls:
            key = run.calls[key_phase][-1].data
            check_calls(spec, bench.engine, key, run.calls[data_phase], run.replies[data_phase])

    table_cycles, key_cycles = scratchpad.load_cycles(run), round(run.cycles["key"])
    phases = ("key", "key" if spec.op == "keysetup" else "own input")
    functions = [run.calls[phase][-1].function for phase in phases]
    functions += scratchpad.load_functions(run)
    if has_table_loader(spec, bench.program):
        table_cycles += run.replies["tables"][0].cycles - run.replies["empty"][-1].cycles
        functions.append(load_tables_call(spec).function)
    return Measurement(
        output=run.output("own input"),
        cycles_per_op=key_cycles,
        instructions_per_op=run.instructions["key"],
        setup_cycles=table_cycles + key_cycles,
        footprint=found.footprint(bench.program, functions),
        host_seconds=run.host_seconds,
        extra={"table_load_cycles": table_cycles, "key_setup_cycles": key_cycles},
    )
