"""paxsim leak"""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

from paxsim.commands._options import measuring
from paxsim.commands._output import print_fields, print_heading, print_rows
from paxsim.leak.options import LeakOptions

_HEADING = (
    "{test} on {workload} {op}, {isa} on RV{xlen}, {core} core, {memory} memory ({cache_state}), "
    "engine {engine}"
)
_NOT_FIGURES = {"key_schedule", "table_offset", "last_round", "table_load", "traced_on"}
_SITE_COLUMNS = ("phase", "kind", "source", "function", "instruction", "reaches", "risk")
_MOST_SITES, _MOST_CHAINS = 20, 3
_STATUS = {"leak": 3, "inconclusive": 4}


def _runs(numbers: list[int]) -> str:
    """Such as 3-6, 9."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _show(result: dict[str, Any]) -> None:
    shown = print_heading(_HEADING, result) | print_heading("{verdict}: {reason}", result)
    print_fields(result, shown | _NOT_FIGURES)
    for each in result.get("sets_by_symbol", ()):
        print(f"Leaking sets of {each['symbol']}: {_runs(each['sets'])}")
    sites = result["sites"]
    if not sites:
        print("The secret was not seen to reach a branch, a jump, an address or a division.")
        return
    print("The secret reaches these branches, jumps, addresses and divisions:")
    rows = [
        [*(site[column] for column in _SITE_COLUMNS), len(site["pcs"]), hex(site["pcs"][0])]
        for site in sites[:_MOST_SITES]
    ]
    print_rows([[*_SITE_COLUMNS, "copies", "first pc"], *rows])
    if len(sites) > _MOST_SITES:
        print(f"  and {len(sites) - _MOST_SITES} more, which --json lists.")
    chains = dict.fromkeys(
        "\n  from ".join([site["source"], *site["call_chain"]])
        for site in sites
        if site["call_chain"]
    )
    for chain in list(chains)[:_MOST_CHAINS]:
        print(chain)
    if len(chains) > _MOST_CHAINS:
        print("--json lists the other call chains.")


def _status(
    result: dict[str, Any],
    fail_on_leak: Annotated[
        bool,
        typer.Option(
            "--fail-on-leak",
            help="Exit with status 3 for a leak, and 4 if the verdict is inconclusive.",
            rich_help_panel="Output",
        ),
    ] = False,
) -> None:
    if fail_on_leak and result["verdict"] in _STATUS:
        raise typer.Exit(_STATUS[result["verdict"]])


@measuring(LeakOptions, _show, _status)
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
