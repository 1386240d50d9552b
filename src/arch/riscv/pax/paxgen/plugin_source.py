"""Writes the C++ of a plug-in, whose interface is plugin.hh."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection

from .engine_header import braces, call, definition, function
from .instruction import XLENS, Instruction, Table
from .reader import Section
from .semantics import code_of
from .unit import Unit

FRAME = """\
#include "arch/riscv/pax/plugin_prelude.hh"

namespace pax::semantics
{{
{states}
{functions}
#line 1 "the plug-in's table"
{routines}
constexpr std::array<PluginEntry, {count}> entries{{{{
{entries}
}}}};
constexpr std::array<PluginState, {state_count}> states{{{{{state_entries}}}}};

extern "C" [[gnu::visibility("default")]] const Plugin pax_plugin{{
    PluginVersion, entries.size(), entries.data(), states.size(), states.data()}};
extern "C" [[gnu::visibility("default")]] bool
pax_plugin_call(uint32_t index, uint32_t xlen, uint32_t word, void *values, void *memory)
{{
    return callOnBytes(entries[index], xlen, word, values, memory);
}}
}} // namespace pax::semantics
"""
# GCC checks no bounds of an array that comes last, hence end_.
STATE = """\
#line {line} "{label}"
template <typename Word> struct State_{name} {{ static constexpr unsigned W = bitsIn<Word>;
#line {line} "{label}"
{members}
#line {last} "{label}"
; char end_[0]; }}; static_assert(checkState<State_{name}>());"""
ROUTINE = """\
template <typename Word, typename Register> Results<Register>
routine_{name}(Register first, Register second, Register third, uint32_t word, void *memory) try {{
    Results<Word> results{{}};
    {result}{call};
    return {{results.first, results.second}};
}} catch (...) {{ __builtin_trap(); }}"""


def label(table: Table, section: Section) -> str:
    """Stands for the file in the compiler's messages, and tells the sections apart."""
    return f"section-{next(n for n, each in enumerate(table.sections) if each is section)}"


def places_in(messages: str, table: Table) -> list[tuple[Section, int]]:
    """The sections and lines that the compiler's messages speak of, in order."""
    found = re.findall(r"\bsection-(\d+):(\d+)", messages)
    return [(table.sections[int(number)], int(line)) for number, line in found]


def state_struct(table: Table, unit: Unit) -> str:
    line = unit.section.lines["state"]
    return STATE.format(
        name=unit.name,
        members=unit.state,
        label=label(table, unit.section),
        line=line,
        last=line + unit.state.count("\n"),
    )


def state_entry(unit: Unit) -> str:
    layout = hashlib.sha256("".join(code_of(unit.state).split()).encode()).hexdigest()[:16]
    sizes = braces(f"sizeof(State_{unit.name}<uint{xlen}_t>)" for xlen in XLENS)
    return braces([f'"{unit.name}"', f'"{layout}"', sizes])


def routine(entry: Instruction) -> str:
    result = "results.first = " if entry.returns else ""
    return ROUTINE.format(name=entry.identifier, result=result, call=call(entry, "memory"))


def plugin_entry(table: Table, entry: Instruction, changes_state: bool) -> str:
    def pointer(exists: object, word: str, register: str) -> str:
        has_code = exists and entry.semantics
        return f"routine_{entry.identifier}<{word}, {register}>" if has_code else "nullptr"

    on_integers = () if entry.vector_registers else entry.xlens
    slot = table.slot_of(entry)
    file = re.sub(r"[^\w .+-]", "_", entry.section.file.name, flags=re.ASCII)
    use = "Changes" if changes_state else "Reads" if entry.uses_state else "None"
    stateful = [name for name, unit in table.units.items() if unit.state]
    return braces(
        [
            definition(entry, slot.name if slot else entry.unit),
            f'"{file}:{entry.section.line}"',
            braces(pointer(xlen in on_integers, f"uint{xlen}_t", "uint64_t") for xlen in XLENS),
            pointer(entry.vector_registers and entry.xlens, "Vector", "Vector"),
            f"StateUse::{use}",
            stateful.index(entry.unit) if entry.uses_state else 0,
        ]
    )


def plugin_source(table: Table, changing_state: Collection[str]) -> str:
    """`changing_state` has mnemonics. To every other instruction the state is const."""
    runnable = [entry for entry in table.instructions if entry.semantics and entry.xlens]
    stateful = [unit for unit in table.units.values() if unit.state]
    return FRAME.format(
        states="\n".join(state_struct(table, unit) for unit in stateful),
        functions="\n".join(
            function(entry, label(table, entry.section), entry.mnemonic in changing_state)
            for entry in runnable
        ),
        routines="\n".join(map(routine, runnable)),
        count=len(table.instructions),
        entries=",\n".join(
            plugin_entry(table, entry, entry.mnemonic in changing_state)
            for entry in table.instructions
        ),
        state_count=len(stateful),
        state_entries=", ".join(map(state_entry, stateful)),
    )
