"""One mnemonic of the instruction table."""

from __future__ import annotations

import re
from dataclasses import dataclass

XLENS = (32, 64)
VECTOR_WIDTH = 128
REGISTER_SHIFTS = {"rd": 7, "rs1": 15, "rs2": 20, "rs3": 27}
TABLE_KINDS = ("table-read", "table-write", "row-load")


class TableError(Exception):
    """A mistake in an instruction file."""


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
    origin: str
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

    @property
    def identifier(self) -> str:
        return self.mnemonic.replace(".", "_")

    @property
    def vector_registers(self) -> bool:
        return self.wide and self.kind != "row-load"

    @property
    def writes_rd(self) -> bool:
        return self.operand("rd") is not None

    @property
    def sources(self) -> list[str]:
        """The registers read, in the order in which the engines pass them."""
        names = [name for name in ("rs1", "rs2", "rs3") if self.operand(name)]
        code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", self.semantics)
        return [*names, "rd"] if self.writes_rd and re.search(r"\brd\b", code) else names

    @property
    def integer_destination(self) -> int | None:
        """Where the field of the integer register written starts, if there is one."""
        return REGISTER_SHIFTS["rd"] if self.writes_rd and not self.vector_registers else None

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
class Table:
    instructions: list[Instruction]
    aliases: list[Instruction]  # known to pax.h alone
