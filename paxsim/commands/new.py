"""paxsim new"""

import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

from paxsim.errors import UsageError
from paxsim.util.paths import ROOT

_TEMPLATE = ROOT / "examples" / "starter"


def command(
    name: Annotated[Path, typer.Argument(help="The folder to make. It names the workload.")],
) -> None:
    """Write a folder to start from: a manifest, a function and a study."""
    from paxsim.workload import catalog

    workload = re.sub(r"[^A-Za-z0-9_]+", "-", name.resolve().name).strip("-") or "mine"
    if workload in catalog.workloads():
        raise UsageError(f"there is a workload called {workload} already. Choose another name.")
    if name.exists() and (not name.is_dir() or any(name.iterdir())):
        raise UsageError(f"{name} exists and is not an empty folder. Choose another name.")
    for source in sorted(path for path in _TEMPLATE.rglob("*") if path.is_file()):
        target = name / source.relative_to(_TEMPLATE)
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8") as file:
            file.write(source.read_text(encoding="utf-8").replace(_TEMPLATE.name, workload))
    folder, study, results = (
        shlex.quote(str(path)) for path in (name, name / "study.toml", name / "results")
    )
    print(f"Wrote {folder}, with workload.toml, study.toml and a function in src. Try:")
    print(f"  paxsim run {workload} --kernels {folder} --core inorder")
    print(f"  paxsim study {study} --out {results}")
