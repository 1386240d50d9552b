"""Charges a machine the published area of the units that an ISA uses."""

from paxsim.workload.catalog import Variant
from paxsim.machine import Machine
from paxsim.papers.published import PUBLISHED

_AREAS = PUBLISHED["areas"]
SOURCE: str = _AREAS["source"]


def published_area(machine: Machine, variant: Variant) -> int | None:
    """Square microns of ALUs, shifters and the ISA's own units; None if one is not published.

    Caches, the scratchpad, the integer multiplier and out-of-order logic are not counted.
    """
    isa = variant.isa
    is_half = "bfmul" in isa.units and machine["bfmul.half"]
    if variant.isa_name not in _AREAS["isas"] or is_half:
        return None

    def area(part: str) -> int:
        return int(_AREAS[part][str(isa.word_bits or variant.xlen)])

    alus = machine["alu.count"]
    counts = {unit: machine[f"{unit}.count"] for unit in isa.units}
    counts["alu"] = alus
    counts["barrel_shifter"] = max(0, alus - counts.get("spu", 0))  # an SPU replaces one
    counts["table_set"] = counts.get("ptlu", 0) * (machine["ptlu.sets"] - 1)
    return int(sum(count * area(part) for part, count in counts.items()))
