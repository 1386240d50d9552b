"""paxsim fabric"""

import json
from typing import Any

from paxsim.commands import _options as option
from paxsim.commands._output import print_fields
from paxsim.fabric.options import FabricOptions

_HEADING = (
    "{workload} as a fabric {use}, {mapping}, {stripes} stripes, {ports} ports, {core} core, "
    "{memory} memory, engine {engine}"
)


@option.flags_of(FabricOptions)
def command(
    options: dict[str, Any],
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
    out: option.Out = None,
    as_json: option.Json = False,
) -> None:
    """Run a cipher on the PipeRench fabric, check its output and count its clocks.

    The default core is ideal for a stream, and inorder for an instruction.
    """
    from paxsim.engines import select_engine
    from paxsim.fabric import make_fabric_spec, run_fabric

    spec = make_fabric_spec(**options)
    result = run_fabric(spec, select_engine(engine, gem5), out).as_dict()
    if as_json:
        print(json.dumps(result))
        return
    print(_HEADING.format(**result))
    print_fields(
        {
            name.replace("_", " "): value
            for name, value in result.items()
            if f"{{{name}}}" not in _HEADING and value != ""
        }
    )
