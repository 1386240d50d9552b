"""A validated request for one run on the fabric."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace
from typing import Any

from paxsim.engines.scripted import as_built
from paxsim.errors import Unavailable, UsageError
from paxsim.fabric.ciphers import FabricFunction, fabric_functions
from paxsim.fabric.compiler import compile_graph
from paxsim.fabric.configuration import Configuration
from paxsim.fabric.geometry import Geometry
from paxsim.fabric.options import FabricOptions
from paxsim.machine import Machine
from paxsim.util.names import match_name, parse_hex

MAPPINGS = ("best", "compiled", "template")
DEFAULT_STRIPES = 28
_INSTRUCTION_CORE = "inorder"  # the ideal core would hide the instruction's latency


@dataclass(frozen=True)
class FabricSpec:
    """Make one with `make_fabric_spec`."""

    function: FabricFunction
    mapping: str
    machine: Machine
    key: bytes
    input: bytes
    max_cycles: int

    @property
    def geometry(self) -> Geometry:
        return Geometry.of(self.machine)

    def value_of(self, name: str) -> Any:
        """An option or a machine parameter, as a column shows it."""
        sizes = {size: self.machine[f"fabric.{size}"] for size in ("stripes", "ports")}
        value = {**self.machine.columns, **sizes, **vars(self), "workload": self.function.name}[
            name
        ]
        return value.hex() if isinstance(value, bytes) else value

    def compiled(self) -> tuple[str, Configuration]:
        """The mapping chosen, and its configuration for this key and fabric."""
        return _compile(self.function, self.mapping, self.key, self.geometry)


def make_fabric_spec(workload: str | FabricFunction, **names: Any) -> FabricSpec:
    """Takes the fields of FabricOptions, and refuses what the fabric cannot run."""
    cipher = workload
    if isinstance(cipher, str):
        cipher = fabric_functions()[match_name("fabric cipher", cipher, fabric_functions())]
    given = FabricOptions(workload=cipher.name, **names)
    if cipher.as_instruction and not (given.machine or given.core):
        given = replace(given, core=_INSTRUCTION_CORE)
    sizes = {"fabric.ports": given.ports, "fabric.stripes": given.stripes}
    machine = given.resolved().with_settings({k: v for k, v in sizes.items() if v is not None})
    machine = machine.with_defaults({"fabric.stripes": DEFAULT_STRIPES})
    if cipher.as_instruction:  # a unit of the core, so on one clock with it
        machine = machine.with_defaults(
            {"core.kind": _INSTRUCTION_CORE, "core.mhz": machine["fabric.mhz"]}
        )
    known = cipher.known_answer
    spec = FabricSpec(
        function=cipher,
        mapping=match_name("mapping", given.mapping, MAPPINGS),
        machine=as_built(machine),
        key=parse_hex("the key", known.key if given.key is None else given.key),
        input=parse_hex("the input", known.input if given.input is None else given.input),
        max_cycles=given.max_cycles,
    )
    _check(spec)
    return spec


def _check(spec: FabricSpec) -> None:
    function = spec.function
    if spec.machine["fabric.stripes"] < 2:
        raise UsageError(
            "a fabric needs at least 2 stripes, since one is configured while the others run."
        )
    if len(spec.key) not in function.key_bytes:
        sizes = " or ".join(map(str, function.key_bytes))
        takes = "no key" if sizes == "0" else f"a key of {sizes} bytes, not {len(spec.key)}"
        raise UsageError(f"{function.name} on the fabric takes {takes}.")
    if not spec.input or len(spec.input) % function.block_bytes:
        raise UsageError(
            f"the input is {len(spec.input)} bytes, but {function.name} takes one or more "
            f"whole blocks of {function.block_bytes}."
        )
    if spec.mapping == "template" and not function.template:
        having = ", ".join(name for name, each in fabric_functions().items() if each.template)
        raise Unavailable(f"{function.name} has no template mapping. These have: {having}.")
    if function.needs_ports and not spec.machine["fabric.ports"]:
        raise Unavailable(
            f"{function.name} looks up tables, but the fabric has no scratchpad ports. "
            "Choose --ports 4 or --ports 16."
        )
    if function.as_instruction and spec.machine["core.mhz"] > spec.machine["fabric.mhz"]:
        raise Unavailable(
            f"{function.name} is an instruction, which needs a fabric as fast as the core. "
            "Make fabric.mhz and core.mhz equal."
        )


@functools.lru_cache(maxsize=32)
def _compile(
    function: FabricFunction, mapping: str, key: bytes, geometry: Geometry
) -> tuple[str, Configuration]:
    found = {}
    if mapping != "template":
        found["compiled"] = compile_graph(function.describe(key, geometry), geometry)
    if mapping != "compiled" and function.template:
        found["template"] = function.template(key, geometry)
    return min(found.items(), key=lambda item: len(item[1].stripes))
