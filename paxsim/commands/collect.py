"""paxsim collect"""

import json
from pathlib import Path
from typing import Annotated

import typer

from paxsim.commands import _options as option
from paxsim.commands.run import show


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What `paxsim export` wrote.")],
    stdout: Annotated[Path, typer.Option(metavar="FILE", help="The program's standard output.")],
    stats: Annotated[
        Path | None, typer.Option(metavar="FILE", help="That run's stats.txt, for the stalls.")
    ] = None,
    gem5: option.Gem5 = None,
    as_json: option.Json = False,
) -> None:
    """Check the output of an exported program, and print its result as `run` does."""
    from paxsim.engines import select_engine
    from paxsim.engines.gem5_binary import using_gem5
    from paxsim.run.export import collect_run

    with using_gem5(gem5):
        result = collect_run(folder, stdout, stats, select_engine("auto", gem5))
    print(json.dumps(result)) if as_json else show(result)
