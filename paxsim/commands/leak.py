"""paxsim leak"""

from pathlib import Path
from typing import Any

from paxsim.commands._options import measuring
from paxsim.commands._output import print_fields, print_heading, print_rows
from paxsim.leak.options import LeakOptions

_HEADING = (
    "{test} on {workload} {op}, {isa} on RV{xlen}, {core} core, {memory} memory ({cache_state}), "
    "engine {engine}"
)
_NOT_FIGURES = {"key_schedule", "table_offset", "last_round", "table_load", "traced_on"}
_SITE_COLUMNS = ("phase", "kind", "source", "function", "instruction", "reaches", "risk")
_MOST_SITES = 20


def _show(result: dict[str, Any]) -> None:
    shown = print_heading(_HEADING, result) | print_heading("{verdict}: {reason}", result)
    print_fields(result, shown | _NOT_FIGURES)
    sites = result["sites"]
    if not sites:
        print(f"No address or branch depends on the secret, in traces on {result['traced_on']}.")
        return
    print(f"These addresses and branches depend on the secret, in traces on {result['traced_on']}:")
    rows = [
        [*(site[column] for column in _SITE_COLUMNS), len(site["pcs"]), hex(site["pcs"][0])]
        for site in sites[:_MOST_SITES]
    ]
    print_rows([[*_SITE_COLUMNS, "copies", "first pc"], *rows])
    if len(sites) > _MOST_SITES:
        print(f"  and {len(sites) - _MOST_SITES} more, which --json lists.")


@measuring(LeakOptions, _show)
def command(options: dict[str, Any], engine: Any, out: Path | None) -> dict[str, Any]:
    """Measure what a kernel leaks through time and caches (default: inorder, with cache)."""
    from paxsim.leak import make_leak_spec, run_leak
    from paxsim.util.outfolder import folder_or_scratch

    spec = make_leak_spec(**options)
    with folder_or_scratch(out) as folder:
        result = run_leak(spec, engine, folder).as_dict()
        if out:
            _save_plots(result, folder)
    return result


def _save_plots(result: dict[str, Any], folder: Path) -> None:
    from paxsim.report.figures import save_charts
    from paxsim.report.leak_charts import charts_of

    title = "{test} on {workload}, {isa}, {core}, {memory} ({cache_state})".format(**result)
    charts = charts_of({title: result})
    save_charts({folder / name: (chart, result["engine"]) for name, chart in charts}, jobs=1)
