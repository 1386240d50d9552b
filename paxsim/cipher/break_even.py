"""Finds the message length from which one kernel beats another, each with its set-up.

Set-up and cycles a block do not give it: a cold message's first blocks are dearer than the rest,
and so are those that do not fill a kernel's group of blocks in flight. So both kernels are timed on
whole messages, exactly as a run with a new key for each message times them.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from paxsim.cipher import message
from paxsim.cipher.calls import key_of, load_tables_call, set_key_call
from paxsim.cipher.driver import data_series
from paxsim.engines.base import Engine
from paxsim.engines.model import ModelEngine
from paxsim.errors import PaxsimError
from paxsim.guest.bench import Bench
from paxsim.guest.harness import BUFFER_BYTES
from paxsim.guest.steady import TOLERANCE, Script, time_script
from paxsim.spec import RunSpec
from paxsim.util.outfolder import folder_or_scratch

# The model is trusted to say which kernel is faster a block if they differ by this share.
_CLEAR_SAVING = 0.2
# By this many blocks a cold message has brought its tables into the cache.
_COLD_BLOCKS = 128


def break_even_blocks(spec: RunSpec, baseline: RunSpec, engine: Engine) -> int | None:
    """None if `spec` is not measurably faster a block, or needs more than the longest message."""
    pair = [message.Messages.prepare(each, each.bench(engine), True) for each in (spec, baseline)]
    on_model = [replace(each, bench=replace(each.bench, engine=ModelEngine())) for each in pair]
    most = BUFFER_BYTES // spec.definition.block_bytes
    group = math.lcm(spec.variant.blocks_in_flight, baseline.variant.blocks_in_flight)
    is_warm = spec.cache_state == baseline.cache_state == "warm"
    is_ideal = spec.machine.core == baseline.machine.core == "ideal"

    def in_group(blocks: int) -> list[int]:
        """Each further group adds the same saving, so wins on a whole group's lengths last."""
        return list(range(blocks + 1, min(blocks + group, most + 1)))

    def until_warm(blocks: int) -> list[int]:
        doubled = (blocks << n for n in range(1, _COLD_BLOCKS.bit_length()))
        return in_group(blocks) + [n for n in doubled if n <= _COLD_BLOCKS and not is_warm]

    def saving_of(kernels: Sequence[message.Messages]) -> tuple[float, float]:
        """In cycles a block, and as a share of the baseline's."""
        ours, theirs = map(_block_cycles, kernels)
        return theirs - ours, 1 - ours / theirs

    noise = 0 if is_ideal else max(TOLERANCE[s.machine["core.kind"]] for s in (spec, baseline))
    is_model = engine.name == ModelEngine.name
    try:
        saving, share = saving_of(on_model)
        if not (is_model or is_ideal or abs(share) > _CLEAR_SAVING):
            saving, share = saving_of(pair)
        if share <= noise:
            return None
        # The model is far faster, so the engine only has to confirm its answer or adjust it.
        guess = first_lasting_win(_margins(on_model), saving, 1, most, until_warm)
    except PaxsimError:
        if is_model:
            raise
        saving, share = saving_of(pair)
        return (
            first_lasting_win(_margins(pair), saving, 1, most, until_warm)
            if share > noise
            else None
        )
    if guess is None or is_model:
        return guess
    return first_lasting_win(_margins(pair), saving, guess, most, in_group)


def first_lasting_win(
    margin: Callable[[int], float],
    saving: float,
    guess: int,
    most: int,
    later: Callable[[int], Iterable[int]],
) -> int | None:
    """A length with a margin above 0, as its `later` ones have and the one before not.

    None if there is none up to `most`. `saving` is roughly what a block adds to the margin.
    """
    start = min(max(1, guess + math.floor(-margin(guess) / saving) + 1), most)
    while (blocks := _crossing(lambda n: margin(n) > 0, start, most)) is not None:
        lost = next((n for n in sorted(later(blocks), reverse=True) if margin(n) <= 0), None)
        if lost is None:
            return blocks
        start = lost
    return None


def _crossing(wins: Callable[[int], bool], start: int, most: int) -> int | None:
    """A winning length that follows a losing one or none, in few steps if it is near `start`."""
    low = high = start
    step = 1
    while low and wins(low):
        low, high, step = max(0, low - step), low, 2 * step
    while not wins(high):
        if high == most:
            return None
        low, high, step = high, min(most, high + step), 2 * step
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if wins(middle) else (middle, high)
    return high


def _cycles(bench: Bench, script: Script, phase: str) -> float:
    with folder_or_scratch(None) as folder:
        return time_script(bench, script, folder).cycles[phase]


def _block_cycles(kernel: message.Messages) -> float:
    """What one more block adds to a long message, whose caches are warm by then."""
    spec, bench = (
        replace(kernel.spec, cache_state="warm"),
        replace(kernel.bench, cache_state="warm"),
    )
    setup = [load_tables_call(spec), set_key_call(spec, key_of(spec))]
    return _cycles(bench, {"setup": setup, "data": data_series(spec, bench, kernel.found)}, "data")


def _margins(pair: Sequence[message.Messages]) -> Callable[[int], float]:
    @functools.cache
    def margin(blocks: int) -> float:
        ours, theirs = (_cycles(each.bench, each.script(blocks), message.PHASE) for each in pair)
        return round(theirs, 4) - round(ours, 4)  # as results give them, so that a tie stays one

    return margin
