"""Packs operands for workloads/curves/protocols.c, and unpacks its replies."""

from dataclasses import dataclass
from enum import IntEnum

from paxsim.curves.arithmetic import curve_named
from paxsim.curves.operations import OPERATIONS, Numbers
from paxsim.guest.harness import Call, Reply
from paxsim.spec import RunSpec

POINT_MULTIPLY_CYCLES = Call("curve_point_multiply_cycles", out_bytes=4)


class Status(IntEnum):
    ACCEPTED = 0
    OFF_CURVE = 1
    OUT_OF_RANGE = 2
    DEGENERATE = 3
    REJECTED = 4


@dataclass(frozen=True)
class Guest:
    """Numbers are little-endian, each padded to whole words of the variant."""

    element_bytes: int

    @classmethod
    def of(cls, spec: RunSpec) -> "Guest":
        word_bits = spec.variant.isa.word_bits or spec.xlen
        words = -(-curve_named(spec.workload).field.bits // word_bits)
        return cls(words * word_bits // 8)

    def _width(self, wide: bool) -> int:
        return self.element_bytes * (2 if wide else 1)

    def call(self, op: str, *operand_sets: Numbers) -> Call:
        """Only a field operation takes several sets. Its result is that of the last."""
        operation = OPERATIONS[op]
        width = self._width(operation.wide_operand)
        data = b"".join(n.to_bytes(width, "little") for each in operand_sets for n in each)
        out_bytes = self.element_bytes + operation.results * self._width(operation.wide_result)
        return Call("curve_" + op.replace("-", "_"), data, len(operand_sets), out_bytes)

    def last_operands(self, op: str, call: Call) -> Numbers:
        width, data = self._width(OPERATIONS[op].wide_operand), call.data
        starts = range(len(data) - len(data) // call.count, len(data), width)
        return tuple(int.from_bytes(data[at : at + width], "little") for at in starts)

    def results(self, op: str, reply: Reply) -> tuple[int, Numbers]:
        """The status and the results."""
        data, width = reply.output, self._width(OPERATIONS[op].wide_result)
        starts = range(self.element_bytes, len(data), width)
        return data[0], tuple(int.from_bytes(data[at : at + width], "little") for at in starts)
