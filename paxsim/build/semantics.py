"""Runs one instruction's semantics from Python, as the engines do, to check hardware against."""

import ctypes
from collections.abc import Mapping

from paxsim.build.plugins import library_of
from paxsim.errors import RunError, UsageError
from paxsim.machine.generator import Instruction, Table

# T[t][i] is the little-endian 32-bit word number 16 * i + t.
TABLE_SET_BYTES = 256 * 16 * 4
_VALUE_BYTES = 16


class _State(ctypes.Structure):
    _fields_ = (
        ("unit", ctypes.c_char_p),
        ("layout", ctypes.c_char_p),
        ("bytes", ctypes.c_uint32 * 2),
    )


class _Plugin(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_uint32),
        ("entry_count", ctypes.c_uint32),
        ("entries", ctypes.c_void_p),
        ("state_count", ctypes.c_uint32),
        ("states", ctypes.POINTER(_State)),
    )


class Semantics:
    """Of a plug-in's table, or of the shipped one. The structures above are those of plugin.hh."""

    def __init__(self, table: Table) -> None:
        self.table = table
        library = ctypes.CDLL(str(library_of(table)))
        self._call = library.pax_plugin_call
        self._call.restype = ctypes.c_bool
        self._call.argtypes = (*[ctypes.c_uint32] * 3, *[ctypes.c_void_p] * 2)
        plugin = _Plugin.in_dll(library, "pax_plugin")
        states = plugin.states[: plugin.state_count]
        self._state_bytes = {state.unit.decode(): tuple(state.bytes) for state in states}

    def new_state(self, unit: str, xlen: int) -> bytearray:
        """Zeros, as many as C++ lays out for the unit's state. For ptlu, they are a table set."""
        if unit == "ptlu":
            return bytearray(TABLE_SET_BYTES)
        return bytearray(self._state_bytes.get(unit, (0, 0))[xlen == 64])

    def run(
        self, word: int, xlen: int, registers: Mapping[str, int], state: bytearray | None = None
    ) -> dict[str, int]:
        """The registers that the instruction writes, by field: {"rd": 5}. `state` changes in place.

        `registers` gives the sources in the same way. A load gives its address, as "address".
        """
        index, entry = self._decode(word, xlen)
        state = self.new_state(entry.unit, xlen) if state is None else state
        if len(state) != len(self.new_state(entry.unit, xlen)):
            raise UsageError(f"{entry.mnemonic} needs the state of the {entry.unit} unit.")
        mask = (1 << (128 if entry.vector_registers else xlen)) - 1
        sources = (registers[name] & mask for name in entry.sources)
        packed = b"".join(value.to_bytes(_VALUE_BYTES, "little") for value in sources)
        values = ctypes.create_string_buffer(packed, 3 * _VALUE_BYTES)
        memory = (ctypes.c_char * len(state)).from_buffer(state)
        if not self._call(index, xlen, word, values, memory):
            operands = ", ".join(f"{name} = {registers[name]:#x}" for name in entry.sources)
            raise RunError(
                f"the semantics of {entry.mnemonic} ({entry.section.place()}) crashed: {operands}."
            )
        names = ["address"] if entry.kind in ("load", "row-load") else entry.results
        return {
            name: int.from_bytes(values.raw[n * _VALUE_BYTES :][:_VALUE_BYTES], "little")
            for n, name in enumerate(names)
        }

    def _decode(self, word: int, xlen: int) -> tuple[int, Instruction]:
        for index, entry in enumerate(self.table.instructions):
            if word & entry.mask == entry.match and xlen in entry.xlens and entry.semantics:
                return index, entry
        raise UsageError(f"{word:#010x} has no semantics on RV{xlen}.")
