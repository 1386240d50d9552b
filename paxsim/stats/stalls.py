"""Why a run took its cycles, from the first dump of either engine's stats.txt."""

from collections import Counter
from pathlib import Path

from paxsim.machine.op_classes import unit_of
from paxsim.machine.plugins import NO_PLUGINS, Plugins
from paxsim.stats import read_dump

_CYCLES = "system.cpu.numCycles"
_STALLS = "system.stalls.cycles::"
_COMMITTED = "system.cpu.commitStats0.committedInstType::"

CYCLE_USES = ("retiring", "instruction_miss", "data_miss", "branch", "load_store", "execution")


def stall_breakdown(stats_path: Path) -> dict[str, float]:
    """Cycles by their use; docs/machines.md defines each. The ideal core only retires."""
    values = read_dump(stats_path, select=[_CYCLES, _STALLS + "*"]).values
    if _STALLS + "retiring" not in values:
        values = {_STALLS + "retiring": values.get(_CYCLES, 0)}
    return {use: float(values.get(_STALLS + use, 0)) for use in CYCLE_USES}


def instruction_mix(stats_path: Path, plugins: Plugins = NO_PLUGINS) -> dict[str, int]:
    """Committed instructions by the unit that ran them, most first. Branches run on the ALU."""
    mix: Counter[str] = Counter()
    stands_for = {slot.name: slot.unit for slot in plugins.table.slots}
    for name, count in read_dump(stats_path, select=_COMMITTED + "*").values.items():
        op_class = name.removeprefix(_COMMITTED)
        if count and op_class != "total":
            unit = unit_of(op_class)
            mix[stands_for.get(unit, unit)] += int(count)
    return dict(mix.most_common())
