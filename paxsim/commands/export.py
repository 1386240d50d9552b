"""paxsim export"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from paxsim.commands import _options as option
from paxsim.run.options import RunOptions


@option.flags_of(RunOptions)
def command(
    options: dict[str, Any],
    out: Annotated[Path, typer.Option(help="The folder to write.", rich_help_panel="Output")],
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
) -> None:
    """Write a run's program and input, for a gem5 script of your own."""
    from paxsim.engines import select_engine
    from paxsim.engines.gem5_binary import using_gem5
    from paxsim.run.export import export_run

    with using_gem5(gem5):
        export_run(options, select_engine(engine, gem5), out)
    print(
        f"Run {out / 'program.elf'} with {out / 'stdin'} as its standard input, "
        "and give its standard output to `paxsim collect`.",
        file=sys.stderr,
    )
