"""Speed against gates, and what those gates are made of."""

import math
from collections.abc import Iterator, Sequence

from paxsim.cost.parts import MEMORIES
from paxsim.machine import PARAMETERS
from paxsim.report import charts
from paxsim.report.exhibit import Exhibit
from paxsim.report.scatter import Dot, scatter
from paxsim.results.labels import Row, label, number, setting
from paxsim.results.rows import GridResults
from paxsim.results.table import Table, table_of

_UNIT = "NAND2 equivalents"
_LOGIC, _SRAM, _GIVEN = "logic (synthesised)", "SRAM (modelled)", "given by its author"
_SLOW = "cycles_needed_"


def gate_exhibits(grid: GridResults) -> Iterator[Exhibit]:
    """A study is costed in one flow, so a grid's rows always compare."""
    rows = [row for row in grid.rows if row.get("gates") and row.get("cycles_per_op")]
    if len({row["gates"] for row in rows}) < 2:
        return
    designs = [axis for axis in grid.varying(rows) if _is_hardware(axis)] or ["isa"]
    shared = {
        name: gates.pop()
        for name in MEMORIES
        if len(gates := {row.get(f"gates_{name}", 0) for row in rows}) == 1 and any(gates)
    }
    left_off = sum(shared.values())
    method = (
        f"Logic is synthesised with {rows[0]['cost_flow']}, and SRAM is modelled. Gates cover the "
        "ALUs, the shifters, the units that a kernel needs, and the memories, but not the rest of "
        "the core, such as out-of-order logic. "
    )
    if shared:
        method += f"Every point has the same {', '.join(shared)} ({number(left_off)} gates), which "
        method += "the chart leaves off. "
    yield _speed(grid, rows, designs, left_off, method)
    yield _make_up(grid, rows, designs, left_off, method)


def _is_hardware(axis: str) -> bool:
    is_parameter = "." in axis and not axis.startswith(("size.", "arg."))
    return is_parameter or axis in ("isa", "xlen", "core", "memory", "machine", *PARAMETERS)


def _kinds(row: Row, left_off: int) -> dict[str, float]:
    given = row.get("given_gates", 0)
    return {_LOGIC: row["logic_gates"] - given, _SRAM: row["sram_gates"] - left_off, _GIVEN: given}


def _speed(
    grid: GridResults, rows: Sequence[Row], designs: Sequence[str], left_off: int, method: str
) -> Exhibit:
    tasks = [axis for axis in grid.varying(rows) if axis not in designs] or ["workload"]
    panels: dict[str, list[Row]] = {}
    for row in rows:
        panels.setdefault(label(row, tasks), []).append(row)
    by_speedup = all(map(_has_one_baseline, panels.values()))

    def dot(row: Row) -> Dot:
        speed = row["speedup"] if by_speedup else 1000 / row["cycles_per_op"]
        series = " + ".join(kind for kind, gates in _kinds(row, left_off).items() if gates)
        return Dot(row["gates"] - left_off, speed, label(row, designs), series)

    baseline = label(grid.baseline, grid.baseline)
    unit = f"speedup over {baseline} (times)" if by_speedup else "operations per 1,000 cycles"
    columns = ["cycles_per_op", "speedup", "gates", "logic_gates", "sram_gates"]
    return Exhibit(
        f"{grid.name}-gates",
        f"{grid.title}: speed against gates",
        method + _unknown(grid.rows) + _too_slow(rows) + setting(rows),
        table_of(grid.rows, [*grid.varying(), *columns]),
        scatter({title: list(map(dot, each)) for title, each in panels.items()}, _UNIT, unit),
    )


def _has_one_baseline(rows: Sequence[Row]) -> bool:
    """Speedups over different baselines, such as each word size's own, share no scale."""
    cycles = [row.get("speedup", math.nan) * row["cycles_per_op"] for row in rows]
    return all(math.isclose(each, cycles[0]) for each in cycles)


def _make_up(
    grid: GridResults, rows: Sequence[Row], designs: Sequence[str], left_off: int, method: str
) -> Exhibit:
    # A kernel may need more than others of its ISA do, such as a second table set.
    sizes = {(label(row, designs), row["gates"]) for row in rows}
    varied = {name for name, gates in sizes if any(n == name and g != gates for n, g in sizes)}
    others = [axis for axis in grid.varying(rows) if axis not in designs]
    named = {
        label(row, [*designs, *(others if label(row, designs) in varied else ())]): row
        for row in rows
    }
    parts = sorted({column for row in rows for column in row if column.startswith("gates_")})
    return Exhibit(
        f"{grid.name}-gates-by-part",
        f"{grid.title}: logic and SRAM",
        method,
        Table(
            ["design", "gates", *(part.removeprefix("gates_") for part in parts)],
            [[name, row["gates"], *map(row.get, parts)] for name, row in named.items()],
        ),
        charts.stacked_bars(
            {name: _kinds(row, left_off) for name, row in named.items()},
            _UNIT,
            [number(row["gates"] - left_off) for row in named.values()],
            "gates",
        ),
    )


def _unknown(rows: Sequence[Row]) -> str:
    isas = dict.fromkeys(row["isa"] for row in rows if not row.get("gates"))
    return f"The gates of {', '.join(isas)} are unknown: see the column uncosted. " if isas else ""


def _too_slow(rows: Sequence[Row]) -> str:
    needs: dict[str, set[int]] = {}
    for row in rows:
        for column in filter(lambda column: column.startswith(_SLOW), row):
            needs.setdefault(column.removeprefix(_SLOW), set()).add(row[column])
    listed = ", ".join(
        f"{name} {' or '.join(map(str, sorted(cycles)))}" for name, cycles in sorted(needs.items())
    )
    if not listed:
        return ""
    return f"At the ALU's clock, some parts would need more cycles than they were given: {listed}. "
