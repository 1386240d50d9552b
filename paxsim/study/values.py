"""Reading, comparing and recording the values on a study's axes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from paxsim.errors import UsageError
from paxsim.machine import PARAMETERS, Machine, resolve_machine
from paxsim.machine.kinds import File, Switch
from paxsim.study.source import Scalar
from paxsim.util.cache import file_digest
from paxsim.util.names import parse_size
from paxsim.util.options import options_of
from paxsim.workload.catalog import parse_xlen

FILE_PARAMETERS = [key for key, parameter in PARAMETERS.items() if isinstance(parameter, File)]
MACHINE_NAMES = dict.fromkeys(("core", "memory", "machine", *PARAMETERS))
# An option that maps names to values is a family of axes: `sizes` has size.length.
_FAMILIES = {"size": "sizes", "arg": "args"}


class _Axes(dict[str, None]):
    """Lists the plain axes, and also holds every member of `families`."""

    families: tuple[str, ...] = ()

    def __contains__(self, name: object) -> bool:
        family, _, member = str(name).partition(".")
        return super().__contains__(name) or (family in self.families and bool(member))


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


def axes_of(model: Any) -> dict[str, None]:
    """The axes of a measure whose options model this is."""
    own = (name for name, _, about in options_of(model) if about.axis)
    axes = _Axes(dict.fromkeys((*own, *MACHINE_NAMES)))
    axes.families = tuple(family for family, name in _FAMILIES.items() if hasattr(model, name))
    return axes


def options(model: Any, names: Mapping[str, Scalar]) -> dict[str, Any]:
    """The options that a point gives, of the model's types, but for those that name a machine."""
    readers = {str: lambda _, value: str(value), int: _whole_number, float: _number, bool: _switch}
    given: dict[str, Any] = {
        name: readers[about.kind](name, names[name])
        for name, _, about in options_of(model)
        if name in names and name not in MACHINE_NAMES
    }
    for name, value in names.items():
        family, _, member = name.partition(".")
        if family in _FAMILIES:
            given.setdefault(_FAMILIES[family], {})[member] = value
    return given


def columns(spec: Any, names: Iterable[str]) -> dict[str, Any]:
    """The spec's values for `names`. A machine's name or file stays as it was written."""
    return {name: spec.value_of(name) for name in names if name != "machine"}


def description(model: Any, spec: Any, machine: Machine) -> dict[str, Any]:
    """The machine and every axis, but for the limit, which cannot change a run that ends."""
    own = [name for name in axes_of(model) if name not in (*MACHINE_NAMES, "max_cycles")]
    files = {key: file_digest(Path(machine[key])) for key in FILE_PARAMETERS if machine[key]}
    return columns(spec, own) | {"machine": {**machine.values, **files}}


def _switch(name: str, value: Scalar) -> bool:
    return Switch(name, False, "").read(value)


def _number(name: str, value: Scalar) -> float:
    if isinstance(value, str | bool):
        raise UsageError(f"{name} must be a number, not {value!r}.")
    return value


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
        if name in ("disturb_bytes", "message_bytes") or name.startswith("size."):
            return parse_size(name, value)
    return re.sub(r"[-_\s]", "", str(value)).lower()
