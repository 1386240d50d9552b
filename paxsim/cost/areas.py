"""Charges a machine the published area of the units that an ISA uses."""

from collections.abc import Sequence
from pathlib import Path

from paxsim.machine import Machine
from paxsim.util.tomlfile import read_toml

PUBLISHED = read_toml(Path(__file__).with_name("published.toml"))
_AREAS = PUBLISHED["areas"]
SOURCE: str = _AREAS["source"]


def published_area(machine: Machine, isa: str, units: Sequence[str], word_bits: int) -> int | None:
    """Square microns of ALUs, shifters and the ISA's own units; None if one is not published.

    Caches, the scratchpad, the integer multiplier and out-of-order logic are not counted.
    """
    is_half = "bfmul" in units and machine["bfmul.half"]
    if isa not in _AREAS["isas"] or is_half:
        return None

    def area(part: str) -> int:
        return int(_AREAS[part][str(word_bits)])

    if (alus := machine.columns["alu.count"]) is None:  # a script's CPU may have no pool
        return None
    counts = {unit: machine[f"{unit}.count"] for unit in units}
    counts["alu"] = alus
    counts["barrel_shifter"] = max(0, alus - counts.get("spu", 0))  # an SPU replaces one
    counts["table_set"] = counts.get("ptlu", 0) * (machine["ptlu.sets"] - 1)
    return int(sum(count * area(part) for part, count in counts.items()))
