"""What the hardware of a run costs."""

import re
from pathlib import Path
from typing import Any

from paxsim import isa
from paxsim.cost.bill import Needs, bill_of, cost_columns
from paxsim.spec import RunSpec, program_for


def needs_of(spec: RunSpec) -> Needs:
    """The program is searched too, since a kernel may use instructions that its ISA leaves out."""
    variant = spec.variant
    extensions = variant.isa.extensions
    for flag in variant.flags:
        if found := re.fullmatch(r"-march=rv\d+([a-y]*)_?(.*)", flag):
            extensions = [*sorted({*found[1]} - {*"im"}), *filter(None, found[2].split("_"))]
    word_bits = variant.isa.word_bits or spec.xlen
    entries = (isa.decode(word, spec.machine.plugins) for word in _words_of(program_for(spec).elf))
    used = {entry.mnemonic: entry for entry in entries if entry}
    return Needs(spec.xlen, word_bits, extensions, variant.isa.units, list(used.values()))


def cost_of_run(spec: RunSpec) -> dict[str, Any]:
    return cost_columns([bill_of(needs_of(spec), spec.machine)])[0]


def _words_of(elf: Path) -> set[int]:
    """The program's 32-bit instructions."""
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile

    with elf.open("rb") as stream:
        sections = ELFFile(stream).iter_sections()
        code = [each.data() for each in sections if each["sh_flags"] & SH_FLAGS.SHF_EXECINSTR]
    words = set()
    for data in code:
        at = 0
        while at < len(data):
            is_compressed = data[at] & 3 != 3
            if not is_compressed:
                words.add(int.from_bytes(data[at : at + 4], "little"))
            at += 2 if is_compressed else 4
    return words
