"""Run as a script, not imported: runs a kernel's generator, and notes what it reads.

    python generator_host.py NOTES SCRIPT ARGUMENTS...

NOTES gets the inputs in the form of paxsim/util/tracked.py, as JSON.
"""

import json
import os
import runpy
import sys
from collections.abc import Callable
from typing import Any

_READS = ("open", "os.listdir", "os.scandir")
# Another program, or a library in C, reads what no hook sees.
_UNSEEN = (
    *("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn"),
    *("ctypes.dlopen", "sqlite3.connect"),
)


def main(notes: str, script: str, *arguments: str) -> None:
    inputs, events, known_modules = {script}, set(), set(sys.modules)

    def note(path: Any) -> None:
        if not isinstance(path, int):
            inputs.add(os.path.join(os.getcwd(), os.fsdecode(path or ".")))

    def audit(event: str, details: tuple[Any, ...]) -> None:
        events.add(event)
        if event in _READS:
            note(details[0])

    def watch(owner: object, function: str, see: Callable[..., None]) -> None:
        original = getattr(owner, function)

        def watched(*given: Any, **options: Any) -> Any:
            see(*given)
            return original(*given, **options)

        setattr(owner, function, watched)

    # Python has no audit event for these two.
    watch(os, "stat", lambda *given: note(given[0]) if given else None)
    watch(type(os.environ), "__getitem__", lambda _, name: inputs.add(f"${os.fsdecode(name)}"))
    sys.addaudithook(audit)
    sys.argv = [script, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    try:
        runpy.run_path(script, run_name="__main__")
    finally:
        # A module that was loaded from its bytecode never opened its source.
        for name in set(sys.modules) - known_modules:
            note(getattr(sys.modules[name], "__file__", None) or script)
        standard = os.path.dirname(os.__file__) + os.sep
        own = [n for n in inputs if not n.startswith(standard) or "-packages" in n]
        with open(notes, "w") as file:
            json.dump(own if events.isdisjoint(_UNSEEN) else None, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
