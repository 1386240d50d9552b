"""Random instructions and operands, with the results that their semantics give on the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from paxsim.build.toolchain import VECTOR_EXTENSION, build_program
from paxsim.cost.forms import EXTENSIONS, REGISTERS, Form
from paxsim.engines.base import Job
from paxsim.engines.model import ModelEngine
from paxsim.machine import Machine
from paxsim.util.cache import cached_folder, digest
from paxsim.util.outfolder import folder_or_scratch

_FEWEST_CASES = 1000
_FEWEST_OF_EACH = 20
_VECTOR_BITS = 128
_RECORD_WORDS = 8

# s0 walks the records. Each is the four registers, which the results replace, and then the word.
_PROGRAM = """
    .text
    .globl main
main:
    la s0, records
{code}
    fence
    li a0, 1
    la a1, records
    sub a2, s0, a1
    li a7, 64
    ecall
    li a0, 0
    tail _exit
    .data
    .balign 256
records:
{records}
"""


@dataclass(frozen=True)
class Case:
    mnemonic: str
    word: int
    operands: dict[str, int]
    results: dict[str, int]


def cases_of(forms: Sequence[Form], bits: int, machine: Machine) -> list[Case]:
    """In the order in which they ran, which matters to a unit with state."""
    random = Random(0)
    drawn = [*forms] * max(_FEWEST_OF_EACH, _FEWEST_CASES // len(forms))
    random.shuffle(drawn)
    lines: list[str] = []
    operands = []
    for form in drawn:
        line, immediate = form.draw(random)
        values = {name: _operand(random, bits) for name in REGISTERS}
        if immediate is not None:
            values["rs2"] = immediate % (1 << bits)
        lines += _code(line, bits, form.loads_row)
        operands.append(values)

    size = bits // 8
    output = _run(lines, operands, bits, machine)
    words = [int.from_bytes(output[at : at + size], "little") for at in range(0, len(output), size)]
    cases = []
    for at, form, values in zip(range(0, len(words), _RECORD_WORDS), drawn, operands, strict=True):
        after = dict(zip(REGISTERS, words[at:], strict=False))
        cases.append(
            Case(form.mnemonic, words[at + 4], values, {r: after[r] for r in form.results})
        )
    return cases


def _operand(random: Random, bits: int) -> int:
    """Besides random words, those that carry far, compare equal, or hit one table entry again."""
    word, place = random.getrandbits(bits), random.randrange(bits)
    few_bytes = bytes(random.choices((0, 1, 2, 0x80, 0xFF), k=bits // 8))
    edges = (0, -1, 1 << place, (1 << place) - 1, -(1 << place), word >> place, word << place)
    choices = (word, word, int.from_bytes(few_bytes), random.choice(edges))
    return random.choice(choices) % (1 << bits)


def _code(line: str, bits: int, loads_row: bool) -> list[str]:
    size = bits // 8
    load, store = ("lw", "sw") if bits == 32 else ("ld", "sd")
    before, after = [], []
    for slot, number in enumerate(REGISTERS.values()):
        before.append(f"{load} x{number}, {slot * size}(s0)")
        if bits == _VECTOR_BITS:
            before.append(f"addi t0, s0, {slot * size}; vl1re8.v v{number}, (t0)")
            after.append(f"addi t0, s0, {slot * size}; vs1r.v v{number}, (t0)")
        else:
            after.append(f"{store} x{number}, {slot * size}(s0)")
    row = [f"mv x{REGISTERS['rs2']}, s0"] if loads_row else []
    keep_word = f"auipc t0, 0; lw t0, -4(t0); sw t0, {len(REGISTERS) * size}(s0)"
    return [*before, *row, line, keep_word, *after, f"addi s0, s0, {_RECORD_WORDS * size}"]


def _run(
    lines: Sequence[str], operands: Sequence[dict[str, int]], bits: int, machine: Machine
) -> bytes:
    directive = {32: ".4byte", 64: ".8byte", _VECTOR_BITS: ".octa"}[bits]
    padding = [0] * (_RECORD_WORDS - len(REGISTERS))
    records = (
        f"{directive} {', '.join(map(hex, [*each.values(), *padding]))}" for each in operands
    )
    text = _PROGRAM.format(code="\n".join(lines), records="\n".join(records))
    folder = cached_folder("rtl-cases", digest(text), lambda to: (to / "cases.S").write_text(text))
    extensions = [*EXTENSIONS, *([VECTOR_EXTENSION] if bits == _VECTOR_BITS else [])]
    program = build_program(
        [folder / "cases.S"], min(bits, 64), extensions=extensions, plugins=machine.plugins
    )
    with folder_or_scratch(None) as scratch:
        return ModelEngine().run(Job(program.elf, program.xlen, machine), scratch).stdout
