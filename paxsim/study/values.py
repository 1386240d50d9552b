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
from paxsim.machine.plugins import UNIT_PARAMETER, read_plugins
from paxsim.study.source import Scalar
from paxsim.util.cache import digest
from paxsim.util.names import parse_size
from paxsim.util.options import options_of
from paxsim.workload.catalog import parse_xlen

FILE_PARAMETERS = [key for key, parameter in PARAMETERS.items() if isinstance(parameter, File)]
MACHINE_NAMES = dict.fromkeys(("core", "memory", "machine", *PARAMETERS))
# An option that maps names to values is a family of axes: `sizes` has size.length.
_FAMILIES = {"size": "sizes", "arg": "args"}


def _is_setting(name: str) -> bool:
    """Which units the plug-ins have is known only for a whole point."""
    is_a_units = UNIT_PARAMETER.fullmatch(name) and name.partition(".")[0] not in _FAMILIES
    return name in PARAMETERS or bool(is_a_units)


class _Axes(dict[str, None]):
    """Lists the plain axes, and also holds every member of `families` and any unit's parameters."""

    families: tuple[str, ...] = ()

    def __contains__(self, name: object) -> bool:
        family, _, member = str(name).partition(".")
        is_member = family in self.families and bool(member)
        return super().__contains__(name) or is_member or _is_setting(str(name))


def axes_of(model: Any) -> dict[str, None]:
    """The axes of a measure whose options model this is."""
    own = (name for name, _, about in options_of(model) if about.axis)
    axes = _Axes(dict.fromkeys((*own, *MACHINE_NAMES)))
    axes.families = tuple(family for family, name in _FAMILIES.items() if hasattr(model, name))
    return axes


def options(model: Any, names: Mapping[str, Scalar]) -> dict[str, Any]:
    """The options that a point gives, of the model's types."""
    readers = {str: lambda _, value: str(value), int: _whole_number, float: _number, bool: _switch}
    given: dict[str, Any] = {
        name: readers[about.kind](name, names[name])
        for name, _, about in options_of(model)
        if name in names
    }
    given["settings"] = {name: str(value) for name, value in names.items() if _is_setting(name)}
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
    files = {k: PARAMETERS[k].digest(Path(machine[k])) for k in FILE_PARAMETERS if machine[k]}
    if plugins := machine.plugins:
        # Both as they were planned and as they are now, so that an edit during the study shows.
        files["instructions"] = digest(plugins.digest, read_plugins(plugins.files).digest)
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
