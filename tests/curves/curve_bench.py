"""Runs many curve operations in one simulation."""

import os

from paxsim.curves.arithmetic import curve_named
from paxsim.curves.guest import Guest
from paxsim.guest.harness import run_calls
from paxsim.run.request import make_spec
from paxsim.spec import program_for
from paxsim.workload import catalog

CURVES = ["b163", "b233", "b283", "k163", "k233", "k283"]
VARIANTS = list(catalog.find_workload("b163").variants)
THOROUGH = bool(os.environ.get("PAXSIM_TEST_ALL_CURVES"))


class Bench:
    def __init__(self, engine, workload, isa="pax128", xlen=64, **machine):
        self.engine = engine
        self.spec = make_spec(workload, isa=isa, xlen=xlen, **machine)
        self.curve = curve_named(workload)
        self.guest = Guest.of(self.spec)

    def replies(self, calls):
        return run_calls(program_for(self.spec), calls, self.spec.machine, self.engine)

    def run(self, cases):
        """(op, operands) pairs in, (status, results) pairs out."""
        replies = self.replies([self.guest.call(op, operands) for op, operands in cases])
        return [self.guest.results(op, r) for (op, _), r in zip(cases, replies, strict=True)]

    def each(self, op, operand_lists):
        return self.run([(op, operands) for operands in operand_lists])


def point_of_order_two(curve):
    """(0, the square root of b)."""
    root = curve.b
    for _ in range(curve.field.bits - 1):
        root = curve.field.mul(root, root)
    return 0, root
