"""The finished points of the study `papers`, found by grid and by their values on its axes."""

from collections.abc import Iterable, Sequence

from paxsim.results.labels import Row
from paxsim.results.rows import GridResults


class NotMeasured(Exception):
    """A published figure has no measured one. The message says why."""


class Runs:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._grids: dict[str, list[Row]] = {}
        for row in rows:
            self._grids.setdefault(row["grid"], []).append(row)

    @classmethod
    def of(cls, grids: Sequence[GridResults]) -> "Runs":
        return cls(row for grid in grids for row in grid.rows)

    @property
    def engines(self) -> set[str]:
        return {row["engine"] for rows in self._grids.values() for row in rows}

    def all(self, grid: str, **names: object) -> list[Row]:
        rows = [
            row
            for row in self._grids.get(grid, ())
            if all(row.get(name) == value for name, value in names.items())
        ]
        if not rows:
            raise NotMeasured(f"The grid {grid} has no finished point for it.")
        return rows

    def one(self, grid: str, **names: object) -> Row:
        row, *others = self.all(grid, **names)
        if others:
            raise NotMeasured(f"The grid {grid} has several points that could stand for it.")
        return row

    def cycles(self, grid: str, **names: object) -> float:
        return float(self.one(grid, **names)["cycles_per_op"])
