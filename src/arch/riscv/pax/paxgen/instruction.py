"""One mnemonic of the instruction table."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .reader import Section
from .semantics import mentions, overwrites_rd, returns_rd
from .unit import Unit

XLENS = (32, 64)
VECTOR_WIDTH = 128
REGISTER_SHIFTS = {"rd": 7, "rs1": 15, "rs2": 20, "rs3": 27}
TABLE_KINDS = ("table-read", "table-write", "row-load")


@dataclass(frozen=True)
class Operand:
    name: str
    shift: int
    bits: int
    largest: tuple[int, ...]  # on each of XLENS
    default: int | None = None
    is_displacement: bool = False

    @property
    def is_register(self) -> bool:
        return self.name in REGISTER_SHIFTS


@dataclass(frozen=True)
class Instruction:
    mnemonic: str
    section: Section = field(compare=False, repr=False)
    summary: str
    match: int
    mask: int
    kind: str
    unit: str
    trait: str
    work: str
    xlens: tuple[int, ...]
    wide: bool
    operands: tuple[Operand, ...]
    constants: dict[str, int]
    semantics: str
    latency: int | None  # its own, in place of its unit's
    writes: tuple[str, ...]  # as the key lists them: registers that the semantics may assign to
    uses_state: bool

    @property
    def identifier(self) -> str:
        return self.mnemonic.replace(".", "_")

    @property
    def vector_registers(self) -> bool:
        return self.wide and self.kind != "row-load"

    @property
    def results(self) -> list[str]:
        """The registers written, rd first."""
        return [
            name
            for name in REGISTER_SHIFTS
            if name in (self.writes or ("rd",)) and self.operand(name)
        ]

    @property
    def returns(self) -> bool:
        """Whether the semantics return a value."""
        if self.kind != "compute":
            return True
        return "rd" in self.results and (not self.writes or returns_rd(self.semantics))

    @property
    def sources(self) -> list[str]:
        """The registers read, in the order in which the engines pass them."""
        names = [name for name in ("rs1", "rs2", "rs3") if self.operand(name)]
        reads_rd = self.operand("rd") and mentions(self.semantics, "rd")
        return [*names, "rd"] if reads_rd and not overwrites_rd(self.semantics) else names

    @property
    def integer_destinations(self) -> list[int]:
        """Where the fields of the integer registers written start."""
        return [] if self.vector_registers else [REGISTER_SHIFTS[name] for name in self.results]

    @property
    def integer_sources(self) -> list[int]:
        """Where the fields of the integer registers read start."""
        return [] if self.vector_registers else [REGISTER_SHIFTS[name] for name in self.sources]

    @property
    def load(self) -> tuple[int, bool]:
        """A load's size in bytes and whether it extends the sign, read from its mnemonic."""
        found = re.match(r"l([bhwd])(u?)\.", self.mnemonic)
        if self.kind != "load" or not found:
            return 0, False
        return 1 << "bhwd".index(found[1]), not found[2]

    def operand(self, name: str) -> Operand | None:
        return next((operand for operand in self.operands if operand.name == name), None)


@dataclass(frozen=True)
class Slot:
    """A spare op class, which runs those instructions of a unit that have one latency."""

    name: str
    unit: str
    latency: int | None  # None for the unit's own


@dataclass(frozen=True)
class Table:
    instructions: list[Instruction] = field(default_factory=list)
    aliases: list[Instruction] = field(default_factory=list)  # known to pax.h alone
    units: dict[str, Unit] = field(default_factory=dict)
    slots: list[Slot] = field(default_factory=list)

    @property
    def sections(self) -> list[Section]:
        """That of each unit and of each instruction."""
        units = [unit.section for unit in self.units.values()]
        return units + [entry.section for entry in self.instructions]

    def slot_of(self, entry: Instruction) -> Slot | None:
        wanted = entry.unit, entry.latency
        return next((slot for slot in self.slots if (slot.unit, slot.latency) == wanted), None)
