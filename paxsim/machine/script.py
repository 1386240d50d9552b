"""A user's machine script, as far as it can be known without gem5."""

from __future__ import annotations

import symtable
from dataclasses import dataclass
from pathlib import Path

from paxsim.errors import UsageError
from paxsim.machine.kinds import File
from paxsim.util.cache import digest, file_digest

SCRIPT = "gem5.script"
HOOKS = ("customise", "build")


@dataclass(frozen=True)
class Script(File):
    def read(self, value: object) -> str:
        if path := super().read(value):
            hook_of(Path(path))
        return path

    def digest(self, path: Path) -> str:
        """Of the script, and of the modules beside it that it imports."""
        from modulefinder import ModuleFinder

        finder = ModuleFinder([str(path.parent)])
        try:
            finder.run_script(str(path))
        except SyntaxError as error:
            raise _syntax_error(error, path) from None
        files = (vars(module)["__file__"] for module in finder.modules.values())
        return digest(*(file_digest(Path(file)) for file in files if file))


def hook_of(script: Path) -> str:
    """Which of HOOKS the script defines."""
    try:
        names = symtable.symtable(script.read_bytes(), str(script), "exec").get_symbols()  # type: ignore[arg-type]
    except (SyntaxError, ValueError) as error:
        raise _syntax_error(error, script) from None
    defined = {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
    hooks = [hook for hook in HOOKS if hook in defined]
    if len(hooks) != 1:
        spelling = " It has customize: spell that with an s." if "customize" in defined else ""
        raise UsageError(
            f"{script} must define either customise(system), which edits paxsim's machine, or "
            f"build(program), which returns a System. It has {'both' if hooks else 'neither'}."
            + spelling
        )
    return hooks[0]


def _syntax_error(error: Exception, script: Path) -> UsageError:
    if isinstance(error, SyntaxError) and error.lineno:
        return UsageError(f"{error.filename}:{error.lineno}: {error.msg}.")
    return UsageError(f"{script} is not Python in UTF-8: {error}.")
