"""Sorts the instructions that a run executed by the kind of work that they do."""

import bisect
import functools
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from paxsim import isa
from paxsim.build.toolchain import Program

KINDS = (
    *("lookup", "logic", "arithmetic", "multiply", "shift", "permutation"),
    *("aes", "load_store", "control"),
)

# Extracting an index takes at most a shift, a mask, a scale and the addition of the base.
_ADDRESS_STEPS = 4
_DATA = _ADDRESS_STEPS + 1

_LOAD, _STORE, _BRANCH, _JAL, _JALR = 0x03, 0x23, 0x63, 0x6F, 0x67
_OP_IMM, _OP_IMM_32, _OP, _OP_32, _LUI, _AUIPC = 0x13, 0x1B, 0x33, 0x3B, 0x37, 0x17
_VECTOR, _VECTOR_LOAD, _VECTOR_STORE = 0x57, 0x07, 0x27
_BY_FUNCT3 = ("arithmetic", "shift", "logic", "logic", "logic", "shift", "logic", "logic")
_BY_UNIT = {"ptlu": "lookup", "spu": "permutation", "bfmul": "multiply", "aes": "aes"}
# The immediates of rev8 (RV32, RV64), brev8 and zip.
_BYTE_AND_BIT_ORDER = (0x698, 0x6B8, 0x687, 0x08F)


@dataclass(frozen=True)
class _Operation:
    kind: str
    destination: int = 0
    sources: tuple[int, ...] = ()
    # The registers of a load or store that make up its address.
    address: tuple[int, ...] = ()
    # How many steps before a table access this can still be part of its address.
    reach: int = 0


def _integer_kind(word: int, has_rs2: bool) -> str:
    funct3, funct7 = word >> 12 & 7, word >> 25
    if not has_rs2:
        if funct3 in (1, 5) and word >> 20 in _BYTE_AND_BIT_ORDER:
            return "permutation"
        return "aes" if funct3 == 1 and funct7 == 0x18 else _BY_FUNCT3[funct3]
    if funct7 == 1 or (funct7 == 5 and funct3 in (1, 2, 3)):
        return "multiply"
    if funct3 == 0 and (funct7 & 0x11) == 0x11:
        return "aes"
    if funct7 == 0x10 or (funct7, funct3) == (4, 0):  # Zba's additions
        return "arithmetic"
    if funct7 in (4, 0x14) and funct3 in (2, 4, 7):  # pack and xperm
        return "permutation"
    return _BY_FUNCT3[funct3]


def _custom(instruction: isa.Instruction, rd: int, rs1: int, rs2: int) -> _Operation:
    name = instruction.mnemonic
    kind = _BY_UNIT.get(
        instruction.unit, "arithmetic" if "padd" in name or "psub" in name else "logic"
    )
    if name.endswith("shrp"):
        kind = "shift"
    if name.startswith("v"):
        return _Operation(kind)
    if name.startswith(("ptw", "pti")):
        return _Operation(kind, 0, (rs1, rs2))
    if instruction.kind.lower() == "load":
        return _Operation("load_store", rd, (), (rs1, rs2))
    if name == "extract":
        return _Operation("shift", rd, (rs1,), reach=_ADDRESS_STEPS)
    return _Operation(kind, rd, (rs1, rs2))


@functools.cache
def _decode(word: int) -> _Operation:
    opcode, funct3 = word & 0x7F, word >> 12 & 7
    rd, rs1, rs2 = word >> 7 & 31, word >> 15 & 31, word >> 20 & 31
    if opcode in (_OP_IMM, _OP_IMM_32, _OP, _OP_32):
        has_rs2 = opcode in (_OP, _OP_32)
        kind = _integer_kind(word, has_rs2)
        selects = kind == "shift" or (kind in ("logic", "permutation") and funct3 == 7)
        adds_base = kind == "arithmetic" or (kind == "logic" and funct3 == 6)
        reach = _ADDRESS_STEPS if selects else 1 if adds_base else 0
        return _Operation(kind, rd, (rs1, rs2) if has_rs2 else (rs1,), reach=reach)
    if opcode == _LOAD:
        return _Operation("load_store", rd, (), (rs1,))
    if opcode == _STORE:
        return _Operation("load_store", 0, (rs2,), (rs1,))
    if opcode in (_LUI, _AUIPC):
        return _Operation("arithmetic", rd)
    if opcode in (_VECTOR_LOAD, _VECTOR_STORE):
        return _Operation("load_store", 0, (), (rs1,))
    if opcode == _VECTOR:
        funct6 = word >> 26
        return _Operation("arithmetic" if funct6 < 4 else "shift" if funct6 >= 0x25 else "logic")
    if instruction := isa.decode(word):
        return _custom(instruction, rd, rs1, rs2)
    sources = {_BRANCH: (rs1, rs2), _JALR: (rs1,)}.get(opcode, ())
    return _Operation("control", rd if opcode in (_JAL, _JALR) else 0, sources)


def _permutation_edges(program: Program) -> list[int]:
    from elftools.elf.elffile import ELFFile

    with program.elf.open("rb") as stream:
        section = ELFFile(stream).get_section_by_name(".work.permutation")
        return sorted(pc for (pc,) in struct.iter_unpack("<I", section.data() if section else b""))


def count_work(
    program: Program, trace: Sequence[tuple[int, int, int]], indexed: Sequence[range]
) -> Counter[str]:
    """Counts a trace of (pc, word, address) by kind. The tables are .tables and `indexed`.

    It walks backwards, so as to know how each result is used: a shift, mask or addition whose
    result only ever becomes a table address is part of the lookup.
    """
    tables = [range(program.symbols["__tables_start"], program.symbols["__tables_end"]), *indexed]
    edges = _permutation_edges(program)
    steps_to_table = [_DATA] * 32
    counts: Counter[str] = Counter()
    for pc, word, address in reversed(trace):
        operation = _decode(word)
        kind, steps = operation.kind, steps_to_table[operation.destination]
        steps_to_table[operation.destination] = 0
        if operation.address and any(address in table for table in tables):
            kind, steps = "lookup", _DATA
        elif 0 < steps <= operation.reach:
            kind, steps = "lookup", steps + 1
        else:
            steps = _DATA
            if kind in ("logic", "shift") and bisect.bisect_right(edges, pc) % 2:
                kind = "permutation"
        for register in operation.sources:
            steps_to_table[register] = max(steps_to_table[register], steps)
        for register in operation.address:
            use = 1 if kind == "lookup" else _DATA
            steps_to_table[register] = max(steps_to_table[register], use)
        counts[kind] += 1
    return counts
