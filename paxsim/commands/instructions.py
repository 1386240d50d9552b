"""paxsim instructions"""

from pathlib import Path
from typing import Annotated

import typer

from paxsim.commands._output import print_rows


def command(
    files: Annotated[list[Path], typer.Argument(help="Your .ini files of instructions.")],
    header: Annotated[bool, typer.Option("--header", help="Print a pax.h that has them.")] = False,
) -> None:
    """Compile your own instructions, and list what each one reads and writes."""
    from paxsim.build.plugins import changing_state
    from paxsim.isa import include_folder
    from paxsim.machine.plugins import read_plugins

    plugins = read_plugins(files)
    changing = changing_state(plugins)
    if header:
        print((include_folder(plugins) / "pax.h").read_text(), end="")
        return
    rows = [
        (
            entry.mnemonic,
            entry.unit,
            entry.latency or f"{entry.unit}.latency" if entry.unit not in ("alu", "load") else "",
            " ".join(entry.sources + ["state"] * entry.uses_state),
            " ".join(entry.results + ["state"] * (entry.mnemonic in changing)),
        )
        for entry in plugins.table.instructions
    ]
    print_rows([("instruction", "unit", "latency", "reads", "writes"), *rows])
