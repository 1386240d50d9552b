"""The settings that a script gives to add_pax, add_scratchpad and add_fabric."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from paxsim.errors import UsageError
from paxsim.machine import Machine, resolve_machine
from paxsim.machine.plugins import Files

# While paxsim calls a script's build(): the run's machine, whose settings win over the script's.
run_machine: Machine | None = None


def machine_with(
    function: str,
    parts: Sequence[str],
    settings: Mapping[str, object] | None,
    instructions: Files | None = None,
) -> Machine:
    """A machine with these settings, each of one of `parts` or of a unit of `instructions`."""
    machine = resolve_machine("o3", "scratchpad", instructions=instructions or ())
    if run_machine and instructions is not None:
        for file in sorted(set(machine.plugins.files) - set(run_machine.plugins.files)):
            raise UsageError(
                f"the run must know the script's instructions: give --instructions {file}"
            )
        machine = machine.with_instructions(run_machine.plugins.files)
    machine, own = machine.with_settings(settings or {}), [*parts, *machine.plugins.units]
    if foreign := [key for key in machine.settings if key.split(".")[0] not in own]:
        raise UsageError(
            f"{function} sets only {', '.join(f'{part}.*' for part in own)}, not {foreign[0]}. "
            "Set that on your own CPU or memory."
        )
    of_the_run = run_machine.settings if run_machine else {}
    return machine.with_settings({k: v for k, v in of_the_run.items() if k.split(".")[0] in own})
