"""SRAM as a power law of its bits, through the published figures of a small and a large array."""

import math
from dataclasses import dataclass

from paxsim.cost.areas import PUBLISHED
from paxsim.machine import Machine

_TAGGED_ADDRESS_BITS = 32
_FLAG_BITS = 2  # valid and dirty
_TABLE_BITS = 256 * 32


@dataclass(frozen=True)
class Sram:
    """`arrays` copies of an array with one port."""

    bits: int
    arrays: int = 1

    @property
    def gates(self) -> float:
        return self.arrays * _fitted("gates", self.bits)

    @property
    def alu_delays(self) -> float:
        """The access time, in delays of the 64-bit ALU."""
        return _fitted("delay_ns", self.bits) / float(PUBLISHED["sram"]["alu_delay_ns"])


def cache_bits(size: int, assoc: int, line: int, defence: str = "none") -> int:
    """A random index leaves the set's bits in the tag, and a lock is one more flag."""
    implied = line if defence == "random-index" else size // assoc
    tag = _TAGGED_ADDRESS_BITS - (implied - 1).bit_length()
    return size // line * (8 * line + tag + _FLAG_BITS + (defence == "lock"))


def memory_sram(machine: Machine, name: str) -> Sram:
    """A cache or the scratchpad. Each port is charged a copy, unless banks share them out."""
    if name == "scratchpad":
        if banks := machine["scratchpad.banks"]:
            return Sram(8 * machine["scratchpad.size"] // banks, banks)
        return Sram(8 * machine["scratchpad.size"], machine["scratchpad.ports"])
    shape = machine[f"{name}.size"], machine[f"{name}.assoc"], machine["cache.line"]
    bits = cache_bits(*shape, machine.values.get(f"{name}.defence", "none"))
    return Sram(bits, machine["core.ports"] if name == "l1d" else 1)


def ptlu_tables(machine: Machine, word_bits: int) -> Sram:
    return Sram(_TABLE_BITS * machine["ptlu.sets"], word_bits // 8)


def _fitted(figure: str, bits: int) -> float:
    small, large = (PUBLISHED["sram"][name] for name in ("table", "large_cache"))
    large_bits = cache_bits(large["size"], large["assoc"], large["line"])
    power = math.log(large[figure] / small[figure]) / math.log(large_bits / _TABLE_BITS)
    return float(small[figure] * (bits / _TABLE_BITS) ** power)
