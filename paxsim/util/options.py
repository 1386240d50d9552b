"""Options models. A measure has one: a dataclass whose fields are its flags, axes and columns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any

_PANELS = ("Kernel", "Fabric", "Test", "Data", "Machine", "Engine")


@dataclass(frozen=True)
class Option:
    """`kind` is the type that a user gives. Each `column` is part of every result."""

    panel: str
    help: str
    kind: Any = str
    flag: str = ""
    metavar: str | None = None
    least: int | None = None
    axis: bool = True
    column: bool = False
    from_flag: Callable[[Any], object] | None = None


def option(default: object, panel: str, help: str, kind: Any = str, **more: Any) -> Any:
    """A field of an options model. With the default MISSING it is the command's argument."""
    return field(default=default, metadata={"option": Option(panel, help, kind, **more)})


def options_of(model: Any) -> Iterator[tuple[str, Any, Option]]:
    """Each option's name, default and description, panel by panel."""
    found = [(f.name, f.default, f.metadata["option"]) for f in fields(model) if f.metadata]
    yield from sorted(found, key=lambda each: _PANELS.index(each[2].panel))


def columns_of(model: Any, value_of: Callable[[str], object]) -> dict[str, Any]:
    return {name: value_of(name) for name, _, about in options_of(model) if about.column}
