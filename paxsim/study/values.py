"""Reading, comparing and recording the values on a study's axes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from paxsim.util.cache import file_digest
from paxsim.errors import UsageError
from paxsim.machine import PARAMETERS, Machine, resolve_machine
from paxsim.machine.kinds import File
from paxsim.util.names import parse_size
from paxsim.spec import parse_xlen
from paxsim.study.source import Scalar

FILE_PARAMETERS = [key for key, parameter in PARAMETERS.items() if isinstance(parameter, File)]
MACHINE_NAMES = dict.fromkeys(("core", "memory", "machine", *PARAMETERS))


def machine_of(names: Mapping[str, Scalar]) -> Machine:
    """The machine that a point's names ask for. Many points share one, so it is remembered."""
    file = Path(str(names["machine"])) if "machine" in names else None
    content = file_digest(file) if file and file.is_file() else ""
    return _resolved(tuple(entry for entry in names.items() if entry[0] in MACHINE_NAMES), content)


@lru_cache(maxsize=4096)
def _resolved(names: tuple[tuple[str, Scalar], ...], _file_content: str) -> Machine:
    words = {name: str(value) for name, value in names}
    core, memory, machine = (words.pop(name, None) for name in ("core", "memory", "machine"))
    return resolve_machine(core, memory, words, machine)


def machine_columns(machine: Machine) -> dict[str, Any]:
    return {**machine.values, "core": machine.core, "memory": machine.memory}


def options(
    names: Mapping[str, Scalar], words: Iterable[str], numbers: Iterable[str]
) -> dict[str, Any]:
    """Those of `words` and `numbers` that the point gives, as text and as whole numbers."""
    given: dict[str, Any] = {name: str(names[name]) for name in words if name in names}
    return given | {name: _whole_number(name, names[name]) for name in numbers if name in names}


def selected(known: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Columns for `names`. A machine's name or file stays as it was written."""
    return json_values({name: known[name] for name in names if name != "machine"})


def _whole_number(name: str, value: Scalar) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not str(value).isdecimal():
        raise UsageError(f"{name} must be a whole number, not {value!r}.")
    return int(value)


@lru_cache(maxsize=4096, typed=True)
def comparable(name: str, value: Scalar) -> object:
    """The form that the spellings of a value share: AES-128 and aes128, 4KiB and 4096."""
    with suppress(UsageError):  # a bad value is refused where it is used
        if name in PARAMETERS:
            return PARAMETERS[name].read(value)
        if name == "core":
            return resolve_machine(str(value))
        if name == "xlen":
            return parse_xlen(str(value))
        if name == "disturb_bytes":
            return parse_size(name, value)
    return re.sub(r"[-_\s]", "", str(value)).lower()


def json_values(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: v.hex() if isinstance(v, bytes) else v for name, v in values.items()}


def machine_content(machine: Machine) -> dict[str, Any]:
    """Every parameter, with a file's digest in place of its path."""
    files = {key: file_digest(Path(machine[key])) for key in FILE_PARAMETERS if machine[key]}
    return {**machine.values, **files}
