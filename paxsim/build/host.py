"""The C++ compiler for this computer, which builds the model and plug-ins."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from paxsim.errors import RunError


def compile_for_host(
    what: str, source: str, options: Sequence[str], folder: Path
) -> subprocess.CompletedProcess[str]:
    """Compiles `source` in `folder`. `what` names it, in case there is no compiler."""
    choices = [shlex.split(os.environ.get("CXX", "")), ["c++"], ["g++"], ["clang++"]]
    found = ([path, *c[1:]] for c in choices if c and (path := shutil.which(c[0])))
    compiler = next(found, None)
    if compiler is None:
        raise RunError(
            f"{what} needs a C++17 compiler, and none was found. "
            "Install g++ (Debian and Ubuntu: apt install g++), or name one in CXX."
        )
    return subprocess.run(
        [*compiler, "-std=c++17", "-O2", "-xc++", "-", *options],
        input=source,
        cwd=folder,
        env={"PATH": os.defpath, **os.environ, "LC_ALL": "C"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
