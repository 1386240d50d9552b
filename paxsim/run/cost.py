"""What the hardware of a run costs."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paxsim import isa
from paxsim.cost.bill import Needs, bill_of, cost_columns
from paxsim.spec import RunSpec, program_for
from paxsim.util.cache import cached_folder, file_digest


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


def _words_of(elf: Path) -> list[int]:
    """The program's 32-bit instructions. They are cached, since elftools is slow to import."""

    def fill(draft: Path) -> None:
        (draft / "words.json").write_text(json.dumps(sorted({*_scan(elf)})))

    folder = cached_folder("words", file_digest(elf), fill)
    return list(json.loads((folder / "words.json").read_text()))


def _scan(elf: Path) -> Iterator[int]:
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile

    with elf.open("rb") as stream:
        sections = ELFFile(stream).iter_sections()
        code = [each.data() for each in sections if each["sh_flags"] & SH_FLAGS.SHF_EXECINSTR]
    for data in code:
        at = 0
        while at < len(data):
            is_compressed = data[at] & 3 != 3
            if not is_compressed:
                yield int.from_bytes(data[at : at + 4], "little")
            at += 2 if is_compressed else 4
