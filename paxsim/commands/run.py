"""paxsim run"""

import json
from typing import Any

from paxsim.commands import _options as option
from paxsim.commands._output import print_fields, shares
from paxsim.run.options import RunOptions

_BREAKDOWNS = {"work_": "work", "mix_": "instruction mix", "stall_": "stalls"}
_IN_HEADING = {"engine", "workload", "op", "isa", "xlen", "core", "memory", "cache_state"}


@option.flags_of(RunOptions)
def command(
    options: dict[str, Any],
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
    out: option.Out = None,
    as_json: option.Json = False,
) -> None:
    """Run one kernel on one machine, check its output and count its cycles."""
    from paxsim.engines import select_engine
    from paxsim.run.measure import run_workload
    from paxsim.run.request import make_spec

    spec = make_spec(**options)
    result = run_workload(spec, select_engine(engine, gem5), out).as_dict()
    if as_json:
        print(json.dumps(result))
    else:
        _print_result(result)


def _print_result(result: dict[str, Any]) -> None:
    print(
        "{workload} {op}, {isa} on RV{xlen}, {core} core, {memory} memory ({cache_state}), "
        "engine {engine}".format(**result)
    )
    fields = {
        name.replace("_", " "): value
        for name, value in result.items()
        if name not in _IN_HEADING
        and not name.startswith(tuple(_BREAKDOWNS))
        and value not in ("", None)
        and (name != "rekey" or value)
    }
    for prefix, title in _BREAKDOWNS.items():
        parts = {k.removeprefix(prefix): v for k, v in result.items() if k.startswith(prefix)}
        if any(parts.values()):
            fields[title] = shares(parts)
    print_fields(fields)
