"""Reads an instruction file, and keeps the line of everything in it, which configparser cannot."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

# In the other keys, a comment may follow the value.
FREE_TEXT = ("semantics", "state", "summary")


class TableError(Exception):
    """A mistake in an instruction file. `key` says where in the section, until it is placed."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def about(key: str) -> Iterator[None]:
    """Blames `key` for a mistake that is found within."""
    try:
        yield
    except TableError as error:
        error.key = error.key or key
        raise


def choose(what: str, value: str, choices: Sequence[str], key: str = "") -> str:
    if value not in choices:
        raise TableError(f"'{value}' is not a valid {what}; use one of {', '.join(choices)}", key)
    return value


@dataclass
class Section:
    """`lines` has the line on which each key's value starts."""

    name: str
    file: Path
    line: int
    keys: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def place(self, key: str = "") -> str:
        return f"{self.file}:{self.lines.get(key, self.line)}"

    def error(self, problem: object, key: str = "") -> TableError:
        return TableError(f"{self.place(key)}: [{self.name}]: {problem}")

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        try:
            yield
        except TableError as error:
            raise self.error(error, error.key) from None


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TableError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise TableError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_sections(file: Path, text: str) -> list[Section]:
    """A value goes on for as long as the lines are indented more than its key."""
    sections: list[Section] = []
    key, key_indent = "", 0
    for number, line in enumerate(text.split("\n"), 1):
        content, indent = line.strip(), len(line) - len(line.lstrip())
        continues = bool(key) and indent > key_indent
        if content.startswith("#" if continues else ("#", ";")):
            content = ""
        if key and (continues or not content):
            _add_line(sections[-1], key, content, number)
        elif header := re.fullmatch(r"\[([^\]]*)\]\s*([#;].*)?", content):
            sections.append(Section(" ".join(header[1].split()), file, number))
            key = ""
        elif content:
            found = re.fullmatch(r"(\w+)\s*=\s*(.*)", content)
            if not found or not sections:
                remedy = (
                    "write key = value, and indent each further line of a value"
                    if sections
                    else "start with a section header, such as [my.op]"
                )
                raise TableError(f"{file}:{number}: cannot read {content[:60]!a}; {remedy}")
            key, key_indent = found[1].lower(), indent
            if key in sections[-1].keys:
                raise TableError(f"{file}:{number}: {key} is given twice; keep one")
            sections[-1].keys[key], sections[-1].lines[key] = "", number
            _add_line(sections[-1], key, found[2], number)
    for section in sections:
        section.keys = {key: value.rstrip() for key, value in section.keys.items()}
    return sections


def _add_line(section: Section, key: str, content: str, number: int) -> None:
    if key not in FREE_TEXT:
        content = re.sub(r"(^|\s)[#;].*", "", content)
    if section.keys[key]:
        section.keys[key] += "\n" + content
    elif content:
        section.keys[key], section.lines[key] = content, number
