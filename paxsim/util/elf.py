"""Looks a symbol up in an ELF file. It uses the standard library alone, since gem5 imports it."""

import struct
from pathlib import Path

_SYMBOL_TABLE = 2
# For each ELF class: e_shoff to e_shnum; sh_type to sh_link; and st_name with st_value.
_LAYOUTS = {
    1: ("<32xI10xHH", "<4xI8xIII", "<II8x"),
    2: ("<40xQ10xHH", "<4xI16xQQI", "<I4xQ8x"),
}


def symbol_value(elf: Path, name: str) -> int | None:
    """None also for a file that is stripped or damaged, which its loader will report."""
    wanted = name.encode() + b"\0"
    try:
        image = elf.read_bytes()
        if wanted not in image:
            return None
        header, section, symbol = _LAYOUTS[image[4]]
        table, stride, count = struct.unpack_from(header, image)
        sections = [struct.unpack_from(section, image, table + n * stride) for n in range(count)]
        _, start, size, names = next(s for s in sections if s[0] == _SYMBOL_TABLE)
        return next(
            int(value)
            for offset, value in struct.iter_unpack(symbol, image[start : start + size])
            if image.startswith(wanted, sections[names][1] + offset)
        )
    except (OSError, LookupError, OverflowError, StopIteration, struct.error):
        return None
