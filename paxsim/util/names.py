"""Names, sizes and hex as people write them."""

import re
from collections.abc import Iterable, Sequence

from paxsim.errors import UsageError, unknown_name

_SIZE_SHIFTS = {"": 0, "k": 10, "m": 20, "g": 30}


def _fold(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


def match_name(kind: str, name: str, choices: Iterable[str]) -> str:
    """The choice that `name` spells, whatever its case, hyphens and underscores."""
    known = list(choices)
    if name in known:
        return name
    for choice in known:
        if _fold(choice) == _fold(str(name)):
            return choice
    raise unknown_name(kind, str(name), known)


def parse_size(what: str, value: object) -> int:
    """Bytes. As in gem5, kB and KiB both mean 1024."""
    found = re.fullmatch(r"(\d+)\s*(?:([kmg])i?)?b?", str(value).strip().lower())
    if not found:
        raise UsageError(f"{what} must be a size such as 32768, 32kB or 32KiB, not {value!r}.")
    return int(found[1]) << _SIZE_SHIFTS[found[2] or ""]


def parse_hex(what: str, value: object) -> bytes:
    """Bytes from hex, in which each group may start with 0x."""
    if isinstance(value, (bytes, bytearray)):
        return bytes(value)
    if not isinstance(value, str):
        raise UsageError(f'{what} must be bytes, or hex in quotes such as "00ff", not {value!r}.')
    digits = "".join(re.sub(r"^0[xX]", "", group) for group in re.split(r"[\s,:_]+", value))
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise UsageError(f"{what} is not hex: it holds {stray[0]!r}. Use the digits 0-9 and a-f.")
    if len(digits) % 2:
        raise UsageError(
            f"{what} has an odd number of hex digits ({len(digits)}). Give two for each byte."
        )
    return bytes.fromhex(digits)


def describe_lengths(lengths: Sequence[int]) -> str:
    if len(lengths) == 1:
        return str(lengths[0])
    step = lengths[1] - lengths[0]
    if len(lengths) > 4 and list(lengths) == list(range(lengths[0], lengths[-1] + 1, step)):
        return f"{lengths[0]} to {lengths[-1]}" + (f" (in steps of {step})" if step > 1 else "")
    return f"{', '.join(map(str, lengths[:-1]))} or {lengths[-1]}"
