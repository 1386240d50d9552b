"""paxsim run"""

import json
from typing import Any

from paxsim.commands import _options as option
from paxsim.commands._output import print_fields, shares

_BREAKDOWNS = {"work_": "work", "mix_": "instruction mix", "stall_": "stalls"}
_IN_HEADING = {"engine", "workload", "op", "isa", "xlen", "core", "memory", "cache_state"}


def command(
    workload: option.Workload,
    op: option.Op = None,
    mode: option.Mode = "ecb",
    key_schedule: option.KeySchedule = "precomputed",
    isa: option.Isa = "base",
    xlen: option.Xlen = "64",
    table_load: option.TableLoad = "pti",
    kernels: option.Kernels = None,
    key: option.Key = None,
    input: option.Input = None,
    iv: option.Iv = None,
    seed: option.Seed = 0,
    core: option.Core = None,
    memory: option.Memory = None,
    machine: option.MachineFile = None,
    settings: option.Settings = None,
    cache_state: option.CacheState = "warm",
    disturb_bytes: option.DisturbBytes = "64KiB",
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
    max_cycles: option.MaxCycles = None,
    out: option.Out = None,
    as_json: option.Json = False,
) -> None:
    """Run one kernel on one machine, check its output and count its cycles."""
    from paxsim.engines import select_engine
    from paxsim.engines.base import DEFAULT_MAX_CYCLES
    from paxsim.machine import parse_settings
    from paxsim.run.measure import run_workload
    from paxsim.spec import make_spec

    spec = make_spec(
        workload,
        op=op,
        mode=mode,
        key_schedule=key_schedule,
        isa=isa,
        xlen=xlen,
        core=core,
        memory=memory,
        machine=machine,
        settings=parse_settings(settings or ()),
        cache_state=cache_state,
        disturb_bytes=disturb_bytes,
        table_load=table_load,
        key=key,
        input=input,
        iv=iv,
        seed=seed,
        max_cycles=max_cycles or DEFAULT_MAX_CYCLES,
        kernel_paths=kernels or (),
    )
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
        if name not in _IN_HEADING and not name.startswith(tuple(_BREAKDOWNS)) and value != ""
    }
    for prefix, title in _BREAKDOWNS.items():
        parts = {k.removeprefix(prefix): v for k, v in result.items() if k.startswith(prefix)}
        if any(parts.values()):
            fields[title] = shares(parts)
    print_fields(fields)
