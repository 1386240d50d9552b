"""Each point's cost. No point's key holds it, so new RTL or new tools simulate nothing again."""

from collections.abc import Hashable, Sequence
from typing import Any

from paxsim.cost.bill import Needs, bill_of, cost_columns
from paxsim.run.cost import needs_of
from paxsim.study.measures import run
from paxsim.study.plan import Point


def costs_of(points: Sequence[Point], are_built: Sequence[bool]) -> list[dict[str, Any]]:
    needs: dict[Hashable, Needs] = {}
    bills = {}
    for position, point in enumerate(points):
        if point.grid.measure in ("run", "leak") and are_built[position]:
            spec = point.spec.run if point.grid.measure == "leak" else point.spec
            if (key := run.build_key(spec)) not in needs:
                needs[key] = needs_of(spec)
            bills[position] = bill_of(needs[key], spec.machine)
    columns = dict(zip(bills, cost_columns(list(bills.values())), strict=True))
    return [columns.get(position, {}) for position in range(len(points))]
