"""paxsim machine"""

from typing import Any

from paxsim.commands import _options as option
from paxsim.commands._output import print_rows
from paxsim.machine.options import MachineOptions
from paxsim.machine.script import SCRIPT


@option.flags_of(MachineOptions)
def command(
    options: dict[str, Any], gem5: option.Gem5 = None, as_json: option.Json = False
) -> None:
    """Show every parameter of a machine, as the engines receive it."""
    resolved = MachineOptions(**options).resolved()
    if as_json:
        print(resolved.to_json())
    else:
        if resolved[SCRIPT]:
            from paxsim.engines.gem5_binary import using_gem5
            from paxsim.engines.scripted import as_built

            with using_gem5(gem5):
                resolved = as_built(resolved)
        print(f"{resolved.core} core, {resolved.memory} memory")
        shown = {key: "" if value is None else value for key, value in resolved.columns.items()}
        print_rows([(key, shown[key], p.help) for key, p in resolved.parameters.items()])
