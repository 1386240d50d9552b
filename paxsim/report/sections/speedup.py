"""Speedup over the baseline; plain cycles for a grid that has none."""

from collections.abc import Iterator, Sequence
from statistics import geometric_mean

from paxsim.report import charts
from paxsim.report.comparison import comparison_table, for_print, unequal_care
from paxsim.report.exhibit import Exhibit
from paxsim.results.labels import Row, cycles_unit, label, setting
from paxsim.results.rows import GridResults
from paxsim.results.table import table_of

TITLE = "Speed"
ORDER = 10

_FEW = 4


def exhibits(grids: Sequence[GridResults]) -> Iterator[Exhibit]:
    for grid in map(for_print, grids):
        if grid.measure != "leak" and all(row.get("cycles_per_op") for row in grid.rows):
            compared = any("speedup" in row and not row["is_baseline"] for row in grid.rows)
            yield _speedups(grid) if compared else _cycles(grid)


def _speedups(grid: GridResults) -> Exhibit:
    rows = [row for row in grid.rows if "speedup" in row and not row["is_baseline"]]
    across, series = _across_and_series(grid, rows)
    groups = charts.grouped(rows, across or ["workload"], series, "speedup")
    if across == ["workload"] and len(groups) > 1:
        everywhere = set.intersection(*map(set, groups.values()))
        if means := {s: geometric_mean(g[s] for g in groups.values()) for s in everywhere}:
            groups["geomean"] = means
    baseline = label(grid.baseline, grid.baseline)
    alone = {row["workload"] for row in grid.rows} - {row["workload"] for row in rows}
    lacking = f"Only the baseline has a result for {', '.join(sorted(alone))}. " if alone else ""
    counted = "counted only with rekey" if any(r.get("rekey") for r in grid.rows) else "not counted"
    return Exhibit(
        f"{grid.name}-speedup",
        f"{grid.title}: speedup",
        f"{grid.description} Each point is set against the same point with {baseline}; "
        f"set-up is {counted}. {lacking}{setting(grid.rows)} {unequal_care(grid.rows)}",
        comparison_table(grid),
        charts.bars(groups, f"speedup over {baseline} (times)", "{:.2f}x".format, mark=1),
    )


def _across_and_series(grid: GridResults, rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The axes that name the groups of bars, and those that colour them."""

    def count(axes: Sequence[str]) -> int:
        return len({label(row, axes) for row in rows})

    series = [axis for axis in grid.varying() if axis in grid.baseline]
    across = [axis for axis in grid.varying(rows) if axis not in series]
    if not across or count(series) > max(_FEW, count(across)):
        return series, across  # many names read better beside bars than as colours
    if count(series) == 1 and len(across) > 1 and count(across[-1:]) <= _FEW:
        return across[:-1], [*series, across[-1]]
    return across, series


def _cycles(grid: GridResults) -> Exhibit:
    axes = grid.varying() or ["workload"]
    return Exhibit(
        f"{grid.name}-cycles",
        f"{grid.title}: cycles",
        f"{grid.description} {setting(grid.rows)}",
        table_of(grid.rows, [*axes, "cycles_per_op", "instructions_per_op"]),
        charts.bars(charts.grouped(grid.rows, axes, [], "cycles_per_op"), cycles_unit(grid.rows)),
    )
