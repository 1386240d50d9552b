"""One piece of hardware, and what it costs in a flow."""

import math
from dataclasses import dataclass

from paxsim.cost.flow import Flow
from paxsim.cost.shipped import SHIPPED, Shipped
from paxsim.cost.sram import Sram, memory_sram, ptlu_tables
from paxsim.cost.synthesis import Synthesis
from paxsim.cost.verilog import Design
from paxsim.machine import Machine

MEMORIES = ("l1i", "l1d", "l2", "scratchpad")
_ALUS = ("alu", "pax_alu")  # whichever a machine has is its yardstick
SYNTHESISED, MODELLED, GIVEN = "synthesised", "modelled", "given"


@dataclass(frozen=True)
class Cost:
    """Gates are NAND2 equivalents. `clock_ns` is the ALU's delay."""

    source: str
    logic_gates: int
    sram_gates: int
    delay_ns: float | None
    clock_ns: float
    stages: int = 1

    @property
    def gates(self) -> int:
        return self.logic_gates + self.sram_gates

    @property
    def cycles_needed(self) -> int | None:
        if self.delay_ns is None:
            return None
        return self.stages * max(1, math.ceil(self.delay_ns / self.clock_ns))


@dataclass(frozen=True)
class Part:
    """Logic, SRAM or both. `latency` is what the machine gives it."""

    name: str
    bits: int
    latency: int
    design: Design | None = None
    sram: Sram | None = None
    shipped: Shipped | None = None

    def cost(self, flow: Flow) -> Cost:
        """Raises PaxsimError if that needs a missing tool, or if synthesis fails."""
        logic = flow.synthesis(self.design) if self.design else Synthesis(0, 0, 0, 1)
        delay_ns = logic.delay_ns + (self.sram.alu_delays * alu_delay(flow, 64) if self.sram else 0)
        return Cost(
            MODELLED if self.sram else SYNTHESISED,
            round(logic.area_um2 / flow.library.nand_um2),
            round(self.sram.gates) if self.sram else 0,
            round(delay_ns, 3),
            logic.delay_ns if self.name in _ALUS else alu_delay(flow, self.bits),
            logic.stages,
        )

    def passes_check(self) -> bool:
        """Whether its RTL is shown to match the semantics. Raises RunError if it differs."""
        return self.shipped is not None and self.shipped.passes_check(self.bits)


def shipped_part(name: str, machine: Machine, bits: int, unit: Shipped | None = None) -> Part:
    unit = unit or SHIPPED["bfmul_half" if name == "bfmul" and machine["bfmul.half"] else name]
    latency = machine[f"{unit.unit}.latency"] if unit.unit else 1
    tables = ptlu_tables(machine, bits) if name == "ptlu" else None
    return Part(name, bits, latency, unit.design(bits), tables, unit)


def memory_part(name: str, machine: Machine, bits: int) -> Part:
    return Part(name, bits, machine[f"{name}.latency"], sram=memory_sram(machine, name))


def alu_delay(flow: Flow, bits: int) -> float:
    return flow.synthesis(SHIPPED["alu"].design(bits)).delay_ns
