"""A divider for Minor that ends early. model/divider.hh has the same rule.

A division takes LEAST_CYCLES, and a share of the rest of div.latency for each place by which the
top bit of the dividend lies above that of the divisor.
"""

from __future__ import annotations

from itertools import product

from m5.objects import (
    MinorFU,
    MinorFUTiming,
    TimingExpr,
    TimingExprBin,
    TimingExprIf,
    TimingExprLet,
    TimingExprLiteral,
    TimingExprRef,
    TimingExprSrcReg,
    TimingExprUn,
)

from pax.gem5_versions import minor_sees_encodings
from paxsim.errors import UsageError

LEAST_CYCLES = 3
# The last of those is spent at commit, as the rest are. The instructions behind can hide one cycle
# there, and it must not be the one that tells two small operands apart.
UNIT_CYCLES = LEAST_CYCLES - 1

_RS1, _RS2 = 31 << 15, 31 << 20
# div, and the bits that tell divu and remu, and the 32-bit forms, from it. rem differs elsewhere.
_MASK, _MATCH, _UNSIGNED, _WORD = 0xFE00507F, 0x02004033, 1 << 12, 1 << 3


def end_early(divider: MinorFU, latency: int, xlen: int) -> None:
    """`divider` takes UNIT_CYCLES. Minor uses the first timing that matches."""
    if not minor_sees_encodings():
        raise UsageError("div.timing=operands needs gem5 25.1 or later, or --engine model.")
    (plain,) = divider.timings
    spare, forwarding = latency - LEAST_CYCLES, plain.srcRegsRelativeLats

    def timing(mask: int, match: int, **more: TimingExpr) -> MinorFUTiming:
        return MinorFUTiming(
            mask=mask, match=match, extraCommitLat=1, srcRegsRelativeLats=forwarding, **more
        )

    # An expression that reads x0 stops gem5.
    timings = [timing(_RS1, 0)]
    for by_x0, unsigned, word in product((_RS2, 0), (_UNSIGNED, 0), (_WORD, 0)):
        bits = 32 if word else xlen
        dividend = _top_bit(0, bits, bool(unsigned))
        divisor = TimingExprLiteral(value=0) if by_x0 else _top_bit(1, bits, bool(unsigned))
        extra = TimingExprLet(defns=[dividend, divisor], expr=_extra_cycles(spare, xlen))
        timings.append(timing(_MASK | by_x0, _MATCH | unsigned | word, extraCommitLatExpr=extra))
    divider.timings = [*timings, timing(0, 0)]


def _extra_cycles(spare: int, xlen: int) -> TimingExpr:
    def both(op: str) -> TimingExpr:
        return _binary(op, TimingExprRef(index=0), TimingExprRef(index=1))

    return TimingExprIf(
        cond=both("UGreaterThan"),
        trueExpr=_binary("UCeilDiv", _binary("UMul", both("Sub"), spare), xlen - 1),
        falseExpr=TimingExprLiteral(value=0),
    )


def _top_bit(source: int, bits: int, unsigned: bool) -> TimingExpr:
    """The place of the highest bit of a register's magnitude, or 0 if it has none."""
    value = TimingExprSrcReg(index=source)
    if not unsigned:
        value = _unary("Abs", _unary("SignExtend32To64", value) if bits == 32 else value)
    elif bits == 32:
        value = _binary("UDiv", _binary("UMul", value, 1 << 32), 1 << 32)
    # SizeInBits is the logarithm, rounded up.
    return _unary("SizeInBits", _binary("Add", _binary("UDiv", value, 2), 1))


def _unary(op: str, argument: TimingExpr) -> TimingExpr:
    return TimingExprUn(op=f"timingExpr{op}", arg=argument)


def _binary(op: str, left: TimingExpr, right: TimingExpr | int) -> TimingExpr:
    right = TimingExprLiteral(value=right) if isinstance(right, int) else right
    return TimingExprBin(op=f"timingExpr{op}", left=left, right=right)
