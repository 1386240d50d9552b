"""paxsim fabric"""

from pathlib import Path
from typing import Any

from paxsim.commands._options import measuring
from paxsim.commands._output import print_fields, print_heading
from paxsim.fabric.options import FabricOptions

_HEADING = (
    "{workload} as a fabric {use}, {mapping}, {stripes} stripes, {ports} ports, {core} core, "
    "{memory} memory, engine {engine}"
)


@measuring(FabricOptions, lambda result: print_fields(result, print_heading(_HEADING, result)))
def command(options: dict[str, Any], engine: Any, out: Path | None) -> dict[str, Any]:
    """Run a cipher on the PipeRench fabric, check its output and count its clocks.

    The default core is ideal for a stream, and inorder for an instruction.
    """
    from paxsim.fabric import make_fabric_spec, run_fabric

    return run_fabric(make_fabric_spec(**options), engine, out).as_dict()
