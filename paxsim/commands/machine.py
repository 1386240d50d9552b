"""paxsim machine"""

from typing import Any

from paxsim.commands import _options as option
from paxsim.commands._output import print_rows
from paxsim.machine.options import MachineOptions


@option.flags_of(MachineOptions)
def command(options: dict[str, Any], as_json: option.Json = False) -> None:
    """Show every parameter of a machine, as the engines receive it."""
    resolved = MachineOptions(**options).resolved()
    if as_json:
        print(resolved.to_json())
    else:
        print(f"{resolved.core} core, {resolved.memory} memory")
        print_rows([(key, resolved[key], p.help) for key, p in resolved.parameters.items()])
