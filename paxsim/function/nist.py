"""Reads NIST's .rsp and KAT.txt files: records of `Name = value` lines."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from paxsim.errors import UsageError


@dataclass
class Record:
    """`fields` has the value and the line of each name, which is in lower case."""

    line: int
    fields: dict[str, tuple[str, int]] = field(default_factory=dict)
    must_fail: bool = False
    has_odd_bits: bool = False

    def value(self, name: str) -> str:
        return self.fields.get(name, ("", 0))[0]


def read_records(path: Path) -> list[Record]:
    """A record ends at a [section], or where a name comes again.

    It inherits the fields of the [name = value] lines above it, and those that come before its
    section's first Count.
    """
    records: list[Record] = []
    shared: dict[str, tuple[str, int]] = {}
    own: set[str] = set()
    is_counted = False
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    for number, written in enumerate(text.split("\n"), 1):
        line = written.partition("#")[0].strip()
        if line.startswith("["):
            shared, own, is_counted = {} if own else shared, set(), False
            shared |= {n.lower(): (v, number) for n, v in re.findall(r"(\w+)\s*=\s*(\w*)", line)}
        elif line.upper() == "FAIL" and own:
            records[-1].must_fail = True
        elif found := re.fullmatch(r"(\w[\w -]*?)\s*=\s*(.*)", line):
            name, value = found[1].lower(), found[2]
            if name == "count" and own and not is_counted:
                shared, own = records.pop().fields, set()
            is_counted |= name == "count"
            if name in own or not own:
                records.append(Record(number, dict(shared)))
                own = set()
            own.add(name)
            records[-1].fields[name] = value, number
            records[-1].must_fail |= name == "result" and value.upper().startswith("F")
        elif line:
            advice = " Save the file as UTF-8." if "\0" in line else ""
            raise UsageError(
                f"{path}:{number}: expected Name = value, a [section] or a # comment, "
                f"not {line[:60]!a}.{advice}"
            )
    _apply_lengths([r for r in records if r.value("len").isdecimal() and "msg" in r.fields])
    return records


def _apply_lengths(hashes: list[Record]) -> None:
    """The files for hashes give Len in bits, and write an empty Msg as one byte."""
    for record in hashes:
        if not int(record.value("len")) and record.value("msg") == "00":
            record.fields["msg"] = "", record.fields["msg"][1]
    if any(len(record.value("msg")) != 2 * int(record.value("len")) for record in hashes):
        for record in hashes:
            record.has_odd_bits = int(record.value("len")) % 8 != 0
