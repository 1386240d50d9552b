"""Writes pax_units.hh: the list of units, for both engines to make their enumerations from."""

from __future__ import annotations

from pax_units import CRYPTO_UNITS, OP_CLASSES, SPARE_UNITS

from .instruction import Table

FRAME = """\
// Generated from src/arch/riscv/pax/pax_units.py. Do not edit.
#pragma once

// X(enumerator, name, op class)
#define PAX_UNITS(X) {units}
#define PAX_LDEXSC_CLASS "{ldexsc}"
"""


def units_header(_table: Table) -> str:
    names = (*CRYPTO_UNITS, *SPARE_UNITS, "fabric")
    units = (f'X({name.title()}, "{name}", "{OP_CLASSES[name]}")' for name in names)
    return FRAME.format(units=" ".join(units), ldexsc=OP_CLASSES["ldexsc"])
