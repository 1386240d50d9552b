"""What the text of an instruction's C++ says about the registers and the state."""

from __future__ import annotations

import re

from .reader import TableError

_NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'""")
_RETURN_OF_A_VALUE = re.compile(r"\breturn\b\s*[^;\s]")


def code_of(text: str) -> str:
    """Without comments and the contents of literals."""
    return _NOT_CODE.sub(lambda found: " " if found[0].startswith("/") else "0", text)


def mentions(text: str, name: str) -> bool:
    return re.search(rf"\b{name}\b", code_of(text)) is not None


def _is_outermost(before: str) -> bool:
    return before.count("{") == before.count("}") and before.count("(") == before.count(")")


def overwrites_rd(text: str) -> bool:
    """Whether rd is sure to be assigned before anything reads it."""
    before, *after = re.split(r"\brd\b", code_of(text), maxsplit=1)
    assignment = re.match(r"\s*=(?!=)([^;{]*);", after[0]) if after else None
    return (
        assignment is not None
        and not mentions(assignment[1], "rd")
        and before.rstrip()[-1:] in ("", ";", "}")
        and _is_outermost(before)
        and not mentions(before, "(?:return|goto)")
    )


def returns_rd(text: str) -> bool:
    """For semantics that may either return rd's value or assign it. Lambdas have returns too."""
    code = code_of(text)
    returns = [found.start() for found in _RETURN_OF_A_VALUE.finditer(code)]
    return any(_is_outermost(code[:at]) for at in returns) or not mentions(text, "rd")


def check_brackets(text: str) -> None:
    """The compiler would report these far from the cause."""
    code = code_of(text)
    for opening, closing in ("{}", "()"):
        if code.count(opening) != code.count(closing):
            raise TableError(
                f"this C++ has {code.count(opening)} of {opening} and "
                f"{code.count(closing)} of {closing}; close each that it opens"
            )


def check_no_hidden_state(text: str) -> None:
    for declaration in re.findall(r"[\w\s]*\b(?:static|thread_local)\b[\w\s]*", code_of(text)):
        if not mentions(declaration, "const(?:expr)?"):
            raise TableError(
                "a static variable is not undone after a wrong path, nor kept in a checkpoint; "
                "make it const, or move it to the state of a unit"
            )
