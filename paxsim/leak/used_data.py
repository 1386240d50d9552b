"""The data that a kernel uses, so that a cold sample flushes that and not the whole image."""

import bisect
from collections.abc import Collection
from dataclasses import dataclass

from paxsim.build.toolchain import Program

_PAGE_BYTES = 4096


@dataclass(frozen=True)
class UsedData:
    spans: list[range]
    stack_bytes: int


class Objects:
    """The program's memory, cut where each object starts, and where it ends if that is known."""

    def __init__(self, program: Program) -> None:
        ends = (symbol.address + symbol.size for symbol in program.layout)
        edges = {0, 1 << 64, *(symbol.address for symbol in program.layout), *ends}
        self._edges = sorted(edges)
        self._regions = {"the stack": stack_of(program), "the heap": heap_of(program)}
        self._names = sorted((at, name) for name, at in program.symbols.items() if name[:2] != "__")

    def name_at(self, address: int) -> str:
        for name, region in self._regions.items():
            if address in region:
                return name
        return self._names[bisect.bisect(self._names, address, key=lambda each: each[0]) - 1][1]

    def at(self, address: int) -> range:
        after = bisect.bisect_right(self._edges, address)
        return range(self._edges[after - 1], self._edges[after])


def stack_of(program: Program) -> range:
    top = program.symbols["__stack_top"]
    return range(top - program.symbols["__stack_bytes"], top)


def heap_of(program: Program) -> range:
    return range(program.symbols["__heap_start"], program.symbols["__heap_end"])


def scratchpad_of(program: Program) -> range:
    """The tables that lie in the scratchpad. Empty on a machine without one."""
    start, end = program.symbols["__tables_start"], program.symbols["__tables_end"]
    return range(start, start if start == program.symbols["__data_start"] else end)


def used_data_of(program: Program, objects: Objects, addresses: Collection[int]) -> UsedData:
    """The whole of every cached object that holds one of the addresses, and the stack's depth."""
    stack, heap = stack_of(program), heap_of(program)
    # The observer flushes its own part of the harness's buffers.
    apart = stack, heap, scratchpad_of(program), objects.at(program.symbols["messages"])
    used = {objects.at(a) for a in addresses if not any(a in region for region in apart)}
    if reach := max((a + 1 - heap.start for a in addresses if a in heap), default=0):
        # The heap's blocks have no symbols, and the traces may have missed the end of the last.
        used.add(heap[: 2 * reach + _PAGE_BYTES])
    spans: list[range] = []
    for span in sorted(used, key=lambda span: span.start):
        joins = spans and spans[-1].stop == span.start
        spans.append(range(spans.pop().start, span.stop) if joins else span)
    deepest = min((address for address in addresses if address in stack), default=stack.stop)
    return UsedData(spans, stack.stop - deepest)
