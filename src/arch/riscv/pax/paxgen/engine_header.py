"""Writes pax_table.hh: the definitions and semantics that both engines compile."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .instruction import REGISTER_SHIFTS, VECTOR_WIDTH, XLENS, Instruction, Operand, Table

FRAME = """\
// Generated from src/arch/riscv/pax/instructions/. Do not edit.
#pragma once
// NOLINTBEGIN

#include "arch/riscv/pax/aes.hh"
#include "arch/riscv/pax/definition.hh"
#include "arch/riscv/pax/tables.hh"

namespace pax
{{

inline constexpr std::array<Definition, {count}> definitions{{{{
{definitions}
}}}};

namespace semantics
{{

// gem5 builds with -Werror, which should not stop at what the model accepted.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wunused-variable"
{functions}
#pragma GCC diagnostic pop
#line 1 "pax_table.hh, dispatch"

template <typename Word>
[[gnu::always_inline]] inline Word
dispatch(unsigned index, uint32_t word, Word first, Word second, Word third, TableSet *tables)
{{
    Results<Word> results{{}};
    switch (index) {{
{cases}
    }}
    return 0;
}}

}} // namespace semantics
}} // namespace pax
// NOLINTEND
"""
SOURCES = ("first_", "second_", "third_")
RESULTS = ("results_.first", "results_.second")


def braces(items: Iterable[object]) -> str:
    return "{" + ", ".join(str(x).lower() if isinstance(x, bool) else str(x) for x in items) + "}"


def enumerator(enum: str, name: str) -> str:
    return f"{enum}::{name.title().replace('-', '')}"


def operand_entry(operand: Operand | None) -> str:
    if operand is None:
        return "{}"
    kind = "displacement" if operand.is_displacement else "immediate"
    kind = enumerator("Operand", "register" if operand.is_register else kind)
    return braces([kind, f'"{operand.name}"', operand.shift, operand.bits, braces(operand.largest)])


def definition(entry: Instruction, runs_on: str) -> str:
    """`runs_on` is the instruction's unit, or the spare one that stands for it."""
    members = [
        f'"{entry.mnemonic}"',
        f'"{entry.identifier}"',
        f"{entry.match:#010x}",
        f"{entry.mask:#010x}",
        enumerator("Kind", entry.kind),
        enumerator("Unit", runs_on),
        f'"{entry.unit}"',
        enumerator("Trait", entry.trait),
        braces(xlen in entry.xlens for xlen in XLENS),
        entry.wide,
        braces(REGISTER_SHIFTS[name] for name in entry.results),
        len(entry.sources),
        braces(REGISTER_SHIFTS[name] for name in entry.sources),
        operand_entry(entry.operand("set")),
        *entry.load,
        braces([braces(map(operand_entry, entry.operands))]),
    ]
    return braces(members)


def inputs(entry: Instruction, changes_state: bool) -> Iterator[str]:
    """Declares the names that the semantics may use."""
    yield f"constexpr unsigned W = {VECTOR_WIDTH if entry.wide else 'bitsIn<Word>'}"
    for name, value in entry.constants.items():
        yield f"constexpr unsigned {name} = {value}"
    values = {name: SOURCES[position] for position, name in enumerate(entry.sources)}
    for position, name in enumerate(entry.results if entry.writes else ()):
        yield f"Word &{name} = {RESULTS[position]} = {values.pop(name, 0)}"
    for name, source in values.items():
        yield f"const Word {name} = {source}"
    for operand in entry.operands:
        if not operand.is_register:
            mask = (1 << operand.bits) - 1
            yield f"const unsigned {operand.name} = word_ >> {operand.shift} & {mask}"
    if entry.kind == "table-read":
        yield "const TableSet &tables = *static_cast<TableSet *>(memory_)"
    if entry.kind == "table-write":
        yield "Row &row = (*static_cast<TableSet *>(memory_))[byte(rs1, 0)]"
    if entry.uses_state:
        word = "uint64_t" if entry.wide else "Word"
        state = f"{'' if changes_state else 'const '}State_{entry.unit}<{word}>"
        yield f"{state} &state = *static_cast<{state} *>(memory_)"


def function(entry: Instruction, file: str, changes_state: bool = False) -> str:
    """The compiler's messages about it name `file`, and the lines of the instruction's section."""
    parameters = ["uint32_t word_", *(f"Word {name}" for name in SOURCES)]
    parameters += ["void *memory_", "Results<Word> &results_"]
    first = entry.section.lines["semantics"]
    last = first + entry.semantics.count("\n")
    return "\n".join(
        [
            f'#line {entry.section.line} "{file}"',
            f"template <typename Word> inline {'Word' if entry.returns else 'void'} "
            f"run_{entry.identifier}({', '.join(f'[[maybe_unused]] {p}' for p in parameters)}) {{ "
            + " ".join(f"[[maybe_unused]] {each};" for each in inputs(entry, changes_state)),
            f"#line {first}",
            entry.semantics,
            f"#line {last}",
            "return 0; }" if entry.kind == "table-write" else "}",
        ]
    )


def call(entry: Instruction, memory: str) -> str:
    return f"run_{entry.identifier}<Word>(word, first, second, third, {memory}, results)"


def case(index: int, entry: Instruction) -> str:
    widths = [VECTOR_WIDTH] if entry.vector_registers else entry.xlens
    return (
        f"    case {index}:\n"
        f"        if constexpr ({' || '.join(f'bitsIn<Word> == {width}' for width in widths)})\n"
        f"            return {call(entry, 'tables')};\n"
        "        break;"
    )


def engine_header(table: Table) -> str:
    runnable = {
        index: entry
        for index, entry in enumerate(table.instructions)
        if entry.semantics and entry.xlens
    }
    return FRAME.format(
        count=len(table.instructions),
        definitions="\n".join(f"    {definition(e, e.unit)}," for e in table.instructions),
        functions="\n\n".join(function(e, e.section.file.name) for e in runnable.values()),
        cases="\n".join(case(index, entry) for index, entry in runnable.items()),
    )
