"""Warnings about axes that cannot matter, or that turned out not to."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from paxsim.results.rows import GridResults, Results
from paxsim.study.measures import load_measure
from paxsim.study.plan import Plan

_LOG = logging.getLogger("paxsim")

# What some point of the grid must have for the axis to matter, as a test of its description.
_NEEDS: dict[str, tuple[str, Callable[[Mapping[str, Any]], bool]]] = {
    "disturb_bytes": ('cache_state = "disturbed"', lambda p: p["cache_state"] == "disturbed"),
    "table_load": ("an ISA that has the PTLU", lambda p: "ptlu" in p["units"]),
    "mode": ('an op other than "keysetup"', lambda p: p["op"] != "keysetup"),
}
# That the data moves no figure is a finding, and no mistake.
_DATA_AXES = ("seed", "key", "input", "iv")
_NOT_MEASURED = re.compile(r"host_seconds|area_um2|(\w+_)?gates|gates_.*|cycles_needed_.*")


def warn_of_idle_axes(plan: Plan) -> None:
    for (grid, axis), need in _unmet_needs(plan).items():
        _LOG.warning(
            "in the grid %s, %s cannot matter: it has no effect without %s.", grid, axis, need
        )


def warn_of_flat_axes(plan: Plan, results: Results) -> None:
    """The net for what cannot be known beforehand, such as a unit that no kernel uses."""
    explained = _unmet_needs(plan)
    for grid in results.grids:
        figures = [c for c in results.columns if not (c in grid.axes or _NOT_MEASURED.fullmatch(c))]
        for axis in grid.varying():
            is_data = axis in _DATA_AXES or axis.startswith("arg.")
            is_known = is_data or (grid.name, axis) in explained
            if not is_known and _is_flat(grid, axis, figures):
                _LOG.warning(
                    "in the grid %s, %s changes no figure. Do these kernels use what it sets?",
                    grid.name,
                    axis,
                )


def _unmet_needs(plan: Plan) -> dict[tuple[str, str], str]:
    unmet = {}
    for grid in plan.study.grids:
        specs = [point.spec for point in plan.points if point.grid is grid]
        for axis, (need, is_met) in _NEEDS.items():
            described = map(load_measure(grid.measure).describe, specs)
            if specs and axis in grid.names and not any(map(is_met, described)):
                unmet[grid.name, axis] = need
    return unmet


def _is_flat(grid: GridResults, axis: str, columns: list[str]) -> bool:
    """Whether points that differ in `axis` alone always have the same numbers."""
    peers = defaultdict(list)
    for row in grid.rows:
        numbers = {c: row[c] for c in columns if isinstance(row.get(c), int | float)}
        peers[tuple(row.get(other) for other in grid.axes if other != axis)].append(numbers)
    groups = [group for group in peers.values() if len(group) > 1]
    return bool(groups) and all(each == group[0] for group in groups for each in group)
