"""A Verilog design: its files, the digest of their content, and its ports."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from paxsim.cost.tools import run_tool
from paxsim.errors import RunError, UsageError
from paxsim.util.cache import digest

_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|//.*|/\*[\s\S]*?\*/')
# Comments such as `// synthesis translate_off` change what is built.
_PRAGMA = re.compile(r"synopsys|synthesis")
_NAMED_FILE = re.compile(r'(`include|\$readmem[hb]\s*\()\s*"([^"\n]+)"')
_TEXT: dict[str, Any] = {"errors": "surrogateescape"}


class Port(NamedTuple):
    is_input: bool
    bits: int


@dataclass(frozen=True)
class Design:
    file: Path
    module: str
    parameters: tuple[tuple[str, int], ...]

    def sources(self) -> dict[Path, str]:
        """The file's text, and that of every file that it includes or reads."""
        found: dict[Path, str] = {}
        waiting = [self.file]
        for path in waiting:
            if path not in found:
                try:
                    found[path] = path.read_text(encoding="utf-8-sig", **_TEXT)
                except OSError as error:
                    raise UsageError(f"cannot read {path}: {error.strerror}.") from error
                for how, name in _NAMED_FILE.findall(_code(found[path])):
                    start = path.parent if how == "`include" else self.file.parent
                    named = Path(os.path.normpath(start / name))
                    waiting += [named] if named.exists() else []
        return found

    def digest(self) -> str:
        """Of what is built, so neither comments nor the folder count."""
        words = (_code(text).split() for text in self.sources().values())
        return digest(self.module, self.parameters, *words)

    @contextmanager
    def copied(self) -> Iterator[Path]:
        """A scratch folder that holds the file, and the others where it expects them."""
        sources = self.sources()
        top = os.path.commonpath([path.parent for path in sources])
        with tempfile.TemporaryDirectory(prefix="paxsim-") as scratch:
            for path, text in sources.items():
                copy = scratch / path.relative_to(top)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(text, encoding="utf-8", **_TEXT)
            yield scratch / self.file.parent.relative_to(top)

    def run_yosys(self, folder: Path, script: str) -> dict[str, Any]:
        """Elaborates a copy and runs `script`, which writes module.json. Gives that module."""
        settings = "".join(f" -chparam {name} {value}" for name, value in self.parameters)
        try:
            run_tool(
                *("yosys", "-q", "-e", "has no driver|conflicting drivers"),
                *("-f", "verilog -sv -defer", f"./{self.file.name}"),
                *("-p", f"hierarchy -check -top {self.module}{settings}; {script}"),
                folder=folder,
                doing=f"synthesis of {self.file}",
            )
        except RunError as error:
            if re.search(rf"defparam `W`|Module `{self.module}' not found", str(error)):
                raise UsageError(
                    f"{self.file} needs a module {self.module} with a parameter W, the word size: "
                    f"module {self.module} #(parameter W = 64) (...);"
                ) from error
            raise
        modules = json.loads((folder / "module.json").read_bytes())["modules"]
        return dict(modules[self.module])

    def ports(self) -> dict[str, Port]:
        with self.copied() as folder:
            ports = self.run_yosys(folder, "blackbox *; write_json module.json")["ports"]
        return {
            name: Port(port["direction"] == "input", len(port["bits"]))
            for name, port in ports.items()
        }


def _code(text: str) -> str:
    return _COMMENT.sub(
        lambda found: found[0] if found[1] or _PRAGMA.search(found[0]) else " ", text
    )
