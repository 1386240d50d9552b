"""paxsim report"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A study's results folder.")],
) -> None:
    """Write a results folder's table, report and figures again, running nothing."""
    from paxsim.commands._studies import report
    from paxsim.results.folder import Folder
    from paxsim.results.rows import read_results
    from paxsim.util.children import cores

    results = Folder(folder)
    results.read_manifest()  # refuse any other folder before leaving a lock in it
    with results.locked():
        report(read_results(folder), cores())
    print(results.report)
