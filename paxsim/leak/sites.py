"""Where a kernel leaks: the instructions whose addresses or directions differ between secrets."""

import bisect
import functools
from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np

from paxsim.build.compiler import run_tool
from paxsim.build.operations import Operation
from paxsim.build.toolchain import Program
from paxsim.leak.observer import Array
from paxsim.leak.result import Risk, Site
from paxsim.leak.traces import Trace
from paxsim.leak.used_data import heap_of, scratchpad_of, stack_of
from paxsim.util.cache import cache_root, spare_root
from paxsim.util.paths import ROOT

# By phase and pc: the instruction's word, and the lowest and highest address that the secret chose.
Differences = dict[tuple[str, int], tuple[int, int, int]]

_RETURN = 0x00008067


def _differing(first: Array, second: Array) -> Array:
    """The records of both whose instruction, on the same visit, went elsewhere in the other."""
    if not np.array_equal(first["pc"], second["pc"]):
        _, ours, theirs = np.intersect1d(
            visits(first), visits(second), assume_unique=True, return_indices=True
        )
        first, second = first[ours], second[theirs]
    # A return only follows the branch that chose its caller.
    differs = (first["address"] != second["address"]) & (first["word"] != _RETURN)
    return np.concatenate([first.compress(differs), second.compress(differs)])


def visits(records: Array) -> Array:
    """A number for each record that stands for its pc and how often that has run before."""
    order = np.argsort(records["pc"], kind="stable")
    pcs = records["pc"][order].astype(np.int64)
    numbers = np.empty_like(pcs)
    numbers[order] = pcs << 32 | np.arange(len(pcs)) - pcs.searchsorted(pcs)
    return numbers


def add_differences(found: Differences, first: Trace, second: Trace) -> None:
    for phase, records in first.tested.items():
        differing = _differing(records, second.tested[phase])
        differing = differing[np.lexsort((differing["address"], differing["pc"]))]
        _, starts, counts = np.unique(differing["pc"], return_index=True, return_counts=True)
        for pc, word, address in differing[np.r_[starts, starts + counts - 1]].tolist():
            _, low, high = found.get((phase, pc), (word, address, address))
            found[phase, pc] = word, min(low, address), max(high, address)


def _risk(kind: str, low: int, high: int, scratchpad: range, written: Collection[range]) -> Risk:
    if kind == "branch":
        return "branch"
    if low not in scratchpad or high not in scratchpad:
        return "cached table"
    if kind != "load":
        return "store"
    is_written = any(table.start <= high and low < table.stop for table in written)
    return "written table" if is_written else "none"


def sites_of(
    program: Program,
    found: Differences,
    operations: Mapping[int, Operation],
    written: Collection[range],
) -> list[Site]:
    """`written` are the objects that the operation stores to."""
    places = _source_lines(program, sorted({pc for _, pc in found}))
    symbols = sorted(
        (address, name) for name, address in program.symbols.items() if not name.startswith("__")
    )
    groups: dict[tuple[tuple[str, str, str, str, str, str], Risk], list[int]] = {}
    for (phase, pc), (word, low, high) in found.items():
        kind, mnemonic = operations[word].role, operations[word].mnemonic
        reaches = "" if kind == "branch" else _data_name(program, symbols, low)
        risk = _risk(kind, low, high, scratchpad_of(program), written)
        groups.setdefault(((phase, kind, *places[pc], mnemonic, reaches), risk), []).append(pc)
    return [Site(*place, risk, sorted(pcs)) for (place, risk), pcs in groups.items()]


def _data_name(program: Program, symbols: list[tuple[int, str]], address: int) -> str:
    if address in stack_of(program):
        return "the stack"
    if address in heap_of(program):
        return "the heap"
    return symbols[bisect.bisect_right(symbols, address, key=lambda symbol: symbol[0]) - 1][1]


def _source_lines(program: Program, pcs: list[int]) -> dict[int, tuple[str, str]]:
    """The file and line of each pc, and its function."""
    if not pcs:
        return {}
    arguments: list[str | Path] = ["--functions", "--exe", program.elf, *map(hex, pcs)]
    lines = run_tool("addr2line", arguments, "finding source lines").splitlines()
    return {
        pc: (_short(place.partition(" (discriminator")[0]), function)
        for pc, function, place in zip(pcs, lines[::2], lines[1::2], strict=True)
    }


@functools.cache
def _short(place: str) -> str:
    """paxsim's own files from its root, and those that it generates by name, with no line."""
    path = Path(place)
    if path.is_relative_to(cache_root()) or path.is_relative_to(spare_root()):
        return path.name.partition(":")[0] + " (generated)"
    return str(path.relative_to(ROOT)) if path.is_relative_to(ROOT) else place
