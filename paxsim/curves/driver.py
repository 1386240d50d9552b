"""What to call for a curve operation, how to check it, and how the calls become cycles."""

import functools
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paxsim.curves.arithmetic import curve_named
from paxsim.curves.guest import POINT_MULTIPLY_CYCLES, Guest, Status
from paxsim.curves.operations import FIELD_OPERATIONS, OPERATIONS, Numbers
from paxsim.curves.request import Request
from paxsim.curves.shares import field_shares
from paxsim.engines import Engine, select_engine
from paxsim.errors import RunError, Unavailable, UsageError
from paxsim.guest.harness import Call, Reply, run_calls, untimed
from paxsim.spec import Measurement, RunSpec
from paxsim.guest.steady import Round, Script, Series, time_script
from paxsim.guest.tables import Survey, survey
from paxsim.build.toolchain import Program

OPS = tuple(OPERATIONS)

# A field operation costs the difference between a long and a short run of this many calls.
# Both are longer than a branch predictor's history, so both mispredict their end.
SHORT_RUN, LONG_RUN = 32, 64
LATENCIES = {"100ms": 0.1, "250ms": 0.25, "500ms": 0.5, "1s": 1.0, "2s": 2.0}


def check(spec: RunSpec) -> None:
    if spec.mode != "ecb":
        raise Unavailable(f"{spec.workload} is a curve and has no modes. Leave out --mode.")
    options = OPERATIONS[spec.op].options
    given = [name for name in ("key", "input", "iv") if getattr(spec, name) is not None]
    for name in given:
        if name not in options:
            taken = " and ".join(f"--{option}" for option in options)
            raise UsageError(f"{spec.op} takes no --{name}, only {taken}. Leave it out.")
    if given:  # the defaults are sound, and some take point multiplications to make
        _operands(spec)


def _operands(spec: RunSpec) -> Numbers:
    key = spec.definition.known_answer.key if spec.key is None else spec.key
    request = Request(curve_named(spec.workload), key, spec.input, spec.iv, spec.seed)
    return OPERATIONS[spec.op].read(request)


def _fresh_operands(spec: RunSpec, seed: str, sets: int = 1) -> list[Numbers]:
    """Only a field operation, for which any element will do, takes several sets."""
    curve, operation, source = curve_named(spec.workload), OPERATIONS[spec.op], random.Random(seed)
    key = source.randrange(1, curve.order).to_bytes(curve.field.bytes)
    first = operation.read(Request(curve, key, None, None, seed))
    limit = 1 << (2 * curve.field.bits - 1 if operation.wide_operand else curve.field.bits)
    return [first, *(tuple(source.randrange(1, limit) for _ in first) for _ in range(sets - 1))]


def secret_sizes(spec: RunSpec) -> tuple[int, int]:
    if not OPERATIONS[spec.op].secrets:
        raise UsageError(f"{spec.op} handles no secret, so it cannot leak one. Try --op mul.")
    width = curve_named(spec.workload).field.bytes
    return width, width


def probe_calls(spec: RunSpec, key: bytes, data: bytes) -> tuple[list[Call], Call]:
    """The secret is key XOR data, so it varies whichever of the two a test varies."""
    curve = curve_named(spec.workload)
    secret = (int.from_bytes(key) ^ int.from_bytes(data)) % (1 << curve.field.bits)
    if spec.op != "mul" and spec.op not in FIELD_OPERATIONS:
        secret = secret % curve.order or 1
    if OPERATIONS[spec.op].wide_operand:
        secret <<= curve.field.bits - 1  # into the half that reduction works on
    operands = list(_operands(spec))
    for index in OPERATIONS[spec.op].secrets:
        operands[index] = secret
    return [], Guest.of(spec).call(spec.op, tuple(operands))


def _expected(spec: RunSpec, operands: Numbers) -> tuple[Status, Numbers]:
    curve = curve_named(spec.workload)
    answer = OPERATIONS[spec.op].answer(curve, *operands)
    if not isinstance(answer, bool):
        return Status.ACCEPTED, answer
    if not curve.contains((operands[0], operands[1])):
        return Status.OFF_CURVE, ()
    return Status.ACCEPTED if answer else Status.REJECTED, ()


def _output(spec: RunSpec, status: int, results: Numbers) -> bytes:
    if not results:
        return bytes([status == Status.ACCEPTED])
    width = curve_named(spec.workload).field.bytes * (2 if OPERATIONS[spec.op].wide_result else 1)
    return b"".join(number.to_bytes(width) for number in results)


def _wrong(spec: RunSpec, engine: Engine, what: str) -> RunError:
    return RunError(
        f"{spec.workload} ({spec.isa}, RV{spec.xlen}) on {engine.name} gave a wrong output for "
        f"{what}, so no cycles are reported. The kernel or the simulator is at fault."
    )


def _known_answer_call(spec: RunSpec) -> Call:
    scalar = int.from_bytes(spec.definition.known_answer.key)
    return Guest.of(spec).call("mul", (scalar, *curve_named(spec.workload).generator))


def _check_known_answer(spec: RunSpec, engine: Engine, reply: Reply) -> None:
    answer, width = spec.definition.known_answer, curve_named(spec.workload).field.bytes
    point = divmod(int.from_bytes(answer.output), 1 << 8 * width)
    if Guest.of(spec).results("mul", reply) != (Status.ACCEPTED, point):
        raise _wrong(spec, engine, f"the known answer ({answer.source})")


def _check_replies(
    spec: RunSpec, engine: Engine, calls: Sequence[Call], replies: Sequence[Reply]
) -> None:
    guest, expected = Guest.of(spec), functools.cache(functools.partial(_expected, spec))
    for call, reply in zip(calls, replies, strict=True):
        if guest.results(spec.op, reply) != expected(guest.last_operands(spec.op, call)):
            raise _wrong(spec, engine, spec.op)


def _check_on_model(spec: RunSpec, program: Program, operands: Numbers) -> None:
    """The known answer and the printed output, which the timed calls need not include."""
    model, known = select_engine("model"), _known_answer_call(spec)
    calls = list(dict.fromkeys([known, Guest.of(spec).call(spec.op, operands)]))
    replies = run_calls(program, calls, untimed(spec.machine), model)
    _check_known_answer(spec, model, replies[0])
    _check_replies(spec, model, calls[1:], replies[1:])


def _survey(spec: RunSpec, program: Program) -> Survey:
    """A point multiplication stands for every protocol, whose traces would be far longer."""
    traced = replace(spec, op=spec.op if spec.op in FIELD_OPERATIONS else "mul")
    calls = (Guest.of(spec).call(traced.op, *_fresh_operands(traced, seed)) for seed in "ab")
    return survey(spec, program, [{"operation": call} for call in calls])


def _script(spec: RunSpec, found: Survey) -> Script:
    guest, counts = Guest.of(spec), [1]
    if spec.op in FIELD_OPERATIONS and spec.cache_state == "warm":
        # An inversion is long enough for runs of one and two.
        counts = [1, 2] if spec.op == "field-invert" else [SHORT_RUN, LONG_RUN]
    is_given = any(option is not None for option in (spec.key, spec.input, spec.iv))
    given = _operands(spec) if is_given else None

    @functools.cache
    def calls_of(which: Round) -> list[Call]:
        def operands(count: int) -> list[Numbers]:
            if given and which.is_timed:
                return [given] * count
            return _fresh_operands(spec, f"{spec.seed} {which} {count}", count)

        calls = [guest.call(spec.op, *operands(count)) for count in counts]
        return [found.in_cache_state(spec, call) for call in calls]

    instructions = found.instructions["operation"] * sum(counts)
    return {
        # The known answer is a point multiplication, a thousand times a field operation's length.
        "known answer": [] if spec.op in FIELD_OPERATIONS else [_known_answer_call(spec)],
        "operation": Series(calls_of, instructions, warmed=spec.op == "mul", stats=True),
        "counter": [POINT_MULTIPLY_CYCLES],
    }


def script_for(spec: RunSpec, program: Program) -> Script:
    """The calls of a run. Its last Series gives cycles_per_op."""
    return _script(spec, _survey(spec, program))


def _handshake_figures(spec: RunSpec, cycles: float) -> dict[str, Any]:
    return {
        "handshake_mix": OPERATIONS[spec.op].mix,
        "handshakes_per_second": round(spec.machine["core.mhz"] * 1e6 / cycles, 2),
        **{f"mhz_for_{name}": round(cycles / span / 1e6, 4) for name, span in LATENCIES.items()},
    }


def _point_multiplication_share(counter: Reply, cycles: float) -> float:
    return round(min(1.0, int.from_bytes(counter.output, "little") / cycles), 4)


def measure(spec: RunSpec, program: Program, engine: Engine, outdir: Path) -> Measurement:
    operands = _operands(spec)
    expected = _expected(spec, operands)
    _check_on_model(spec, program, operands)
    found = _survey(spec, program)
    found.warn_of_cached_tables(spec, "operation")
    run = time_script(spec, program, engine, outdir, _script(spec, found))
    for reply in run.replies["known answer"]:
        _check_known_answer(spec, engine, reply)
    _check_replies(spec, engine, run.calls["operation"], run.replies["operation"])

    cycles, last = run.cycles["operation"], run.calls["operation"][-1]
    extra: dict[str, Any] = {}
    if not OPERATIONS[spec.op].results:
        extra["valid"] = expected[0] == Status.ACCEPTED
    if OPERATIONS[spec.op].mix:
        extra |= _handshake_figures(spec, cycles)
    if spec.op not in FIELD_OPERATIONS:
        spent = run.replies["operation"][-1].cycles - run.replies["empty"][-1].cycles
        (counter,) = run.replies["counter"]
        extra["share_point_multiplication"] = _point_multiplication_share(counter, spent)
        extra |= field_shares(spec, program, [*run.calls["known answer"], *run.calls["operation"]])
    return Measurement(
        output=_output(spec, *expected),
        cycles_per_op=cycles,
        instructions_per_op=run.instructions["operation"],
        setup_cycles=0,
        footprint=found.footprint(program, [last.function]),
        host_seconds=run.host_seconds,
        stats_ops=last.count,
        extra=extra,
    )
