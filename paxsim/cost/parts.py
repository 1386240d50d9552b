"""One piece of hardware, and what it costs in a flow."""

import math
from dataclasses import dataclass

from paxsim.cost.flow import Flow
from paxsim.cost.shipped import SHIPPED, Shipped
from paxsim.cost.sram import Sram, memory_sram, ptlu_tables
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
    """Logic, SRAM or both; or else figures that its user gives."""

    name: str
    bits: int
    latency: int
    design: Design | None = None
    sram: Sram | None = None
    state_bits: int = 0  # charged as flip-flops if the design has none
    given_gates: int | None = None
    given_delay_ns: float | None = None

    def cost(self, flow: Flow) -> Cost:
        clock_ns = _alu_delay(flow, self.bits)
        if self.given_gates is not None:
            return Cost(GIVEN, self.given_gates, 0, self.given_delay_ns, clock_ns)
        area_um2, sram_gates, delay_ns, stages = 0.0, 0.0, 0.0, 1
        if self.design:
            logic = flow.synthesis(self.design)
            missing_bits = 0 if logic.flip_flops else self.state_bits
            area_um2 = logic.area_um2 + missing_bits * flow.library.register_bit_um2
            delay_ns, stages = logic.delay_ns, logic.stages
        if self.sram:
            sram_gates = self.sram.gates
            delay_ns += self.sram.alu_delays * _alu_delay(flow, 64)
        gates = round(area_um2 / flow.library.nand_um2), round(sram_gates)
        if self.name in _ALUS:
            clock_ns = delay_ns
        source = MODELLED if self.sram else SYNTHESISED
        return Cost(source, *gates, round(delay_ns, 3), clock_ns, stages)


def shipped_part(name: str, machine: Machine, bits: int, unit: Shipped | None = None) -> Part:
    unit = unit or SHIPPED["bfmul_half" if name == "bfmul" and machine["bfmul.half"] else name]
    latency = machine[f"{unit.unit}.latency"] if unit.unit else 1
    tables = ptlu_tables(machine, bits) if name == "ptlu" else None
    return Part(name, bits, latency, unit.design(bits), tables)


def memory_part(name: str, machine: Machine, bits: int) -> Part:
    return Part(name, bits, machine[f"{name}.latency"], sram=memory_sram(machine, name))


def _alu_delay(flow: Flow, bits: int) -> float:
    return flow.synthesis(SHIPPED["alu"].design(bits)).delay_ns
