"""paxsim leak"""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from paxsim.commands import _options as option
from paxsim.commands._output import print_fields, print_rows

_HEADING = (
    "{test} on {workload} {op}, {isa} on RV{xlen}, {core} core, {memory} memory ({cache_state}), "
    "engine {engine}"
)
_NOT_FIGURES = {
    *re.findall(r"{(\w+)}", _HEADING),
    "verdict",
    "reason",
    "key_schedule",
    "table_offset",
    "last_round",
}
_SITE_COLUMNS = ("phase", "kind", "source", "function", "instruction", "reaches", "risk")
_MOST_SITES = 20


def _option(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Test", **more)


Test = Annotated[
    str, _option("--test", "ttest, prime-probe, flush-reload, evict-time, collision or residue.")
]
Samples = Annotated[int | None, _option("--samples", "Operations to observe, for each key.")]
Vary = Annotated[
    str | None, _option("--vary", "What ttest makes random: all (the default), input or key.")
]
Keys = Annotated[int, _option("--keys", "Keys to recover, for a success rate.")]
Noise = Annotated[
    float, _option("--noise", "Standard deviation added to each timing.", metavar="CYCLES")
]
TableOffset = Annotated[int, _option("--table-offset", "Bytes from a page to AES's T-tables.")]
LastRound = Annotated[
    str, _option("--last-round", "AES's last round reads: sbox, word-table or round-tables.")
]
CacheState = Annotated[
    str | None,
    _option("--cache-state", "warm, cold or disturbed. ttest and collision default to cold."),
]
Out = Annotated[
    Path | None,
    typer.Option("--out", help="Keep samples.csv, plots and logs here.", rich_help_panel="Output"),
]


def command(
    workload: option.Workload,
    test: Test = "ttest",
    samples: Samples = None,
    vary: Vary = None,
    keys: Keys = 1,
    noise: Noise = 0.0,
    table_offset: TableOffset = 0,
    last_round: LastRound = "sbox",
    cache_state: CacheState = None,
    op: option.Op = None,
    key_schedule: option.KeySchedule = "precomputed",
    isa: option.Isa = "base",
    xlen: option.Xlen = "64",
    table_load: option.TableLoad = "pti",
    kernels: option.Kernels = None,
    key: option.Key = None,
    input: option.Input = None,
    seed: option.Seed = 0,
    core: option.Core = None,
    memory: option.Memory = None,
    machine: option.MachineFile = None,
    settings: option.Settings = None,
    disturb_bytes: option.DisturbBytes = "64KiB",
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
    max_cycles: option.MaxCycles = None,
    out: Out = None,
    as_json: option.Json = False,
) -> None:
    """Measure what a kernel leaks through time and caches (default: inorder, with cache)."""
    from paxsim.engines import select_engine
    from paxsim.engines.base import DEFAULT_MAX_CYCLES
    from paxsim.leak import make_leak_spec, run_leak
    from paxsim.machine import parse_settings
    from paxsim.util.outfolder import folder_or_scratch

    spec = make_leak_spec(
        workload,
        test,
        samples=samples,
        vary=vary,
        keys=keys,
        noise=noise,
        table_offset=table_offset,
        last_round=last_round,
        cache_state=cache_state,
        disturb_bytes=disturb_bytes,
        op=op,
        isa=isa,
        key_schedule=key_schedule,
        xlen=xlen,
        table_load=table_load,
        kernel_paths=kernels or (),
        key=key,
        input=input,
        seed=seed,
        max_cycles=max_cycles or DEFAULT_MAX_CYCLES,
        core=core,
        memory=memory,
        machine=machine,
        settings=parse_settings(settings or ()),
    )
    simulator = select_engine(engine, gem5)
    with folder_or_scratch(out) as folder:
        result = run_leak(spec, simulator, folder).as_dict()
        if out:
            _save_plots(result, folder)
    if as_json:
        print(json.dumps(result))
    else:
        _print_result(result)


def _print_result(result: dict[str, Any]) -> None:
    print(_HEADING.format(**result))
    print("{verdict}: {reason}".format(**result))
    print_fields(
        {
            name.replace("_", " "): ("yes" if value else "no") if isinstance(value, bool) else value
            for name, value in result.items()
            if name not in _NOT_FIGURES and not isinstance(value, list | None)
        }
    )
    sites = result["sites"]
    if not sites:
        print("No address or branch depends on the secret, in the model's traces.")
        return
    print("These addresses and branches depend on the secret, in the model's traces:")
    rows = [
        [*(site[column] for column in _SITE_COLUMNS), len(site["pcs"]), hex(site["pcs"][0])]
        for site in sites[:_MOST_SITES]
    ]
    print_rows([[*_SITE_COLUMNS, "copies", "first pc"], *rows])
    if len(sites) > _MOST_SITES:
        print(f"  and {len(sites) - _MOST_SITES} more, which --json lists.")


def _save_plots(result: dict[str, Any], folder: Path) -> None:
    from paxsim.report.leak_charts import charts_of
    from paxsim.report.figures import save_charts

    title = "{test} on {workload}, {isa}, {core}, {memory} ({cache_state})".format(**result)
    charts = charts_of({title: result})
    save_charts({folder / name: (chart, result["engine"]) for name, chart in charts}, jobs=1)
