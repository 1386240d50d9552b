"""The cost of a plug-in's unit: synthesised from its RTL, or given in its .ini."""

from dataclasses import dataclass, field, replace

from paxsim.build.semantics import Semantics
from paxsim.cost.check import passes_check, state_ports
from paxsim.cost.flow import Flow
from paxsim.cost.forms import table_forms, widths_of
from paxsim.cost.parts import GIVEN, Cost, Part, alu_delay
from paxsim.cost.verilog import Design
from paxsim.errors import UsageError
from paxsim.machine import Machine, resolve_machine
from paxsim.machine.generator import Instruction, Unit
from paxsim.machine.plugins import Plugins


@dataclass(frozen=True)
class OwnPart(Part):
    plugins: Plugins = field(kw_only=True)

    @property
    def unit(self) -> Unit:
        return self.plugins.units[self.name]

    def cost(self, flow: Flow) -> Cost:
        unit = self.unit
        if unit.gates is not None:
            return Cost(GIVEN, round(unit.gates), 0, unit.delay_ns, alu_delay(flow, self.bits))
        if not self.design:
            raise UsageError(
                f"{unit.section.place()}: the unit {self.name} has no cost. Give it "
                f"`rtl = {self.name}.v`, or `gates` and `delay_ns`."
            )
        if not self.design.file.is_file():
            raise UsageError(f"{unit.section.place('rtl')}: there is no file {self.design.file}.")
        cost = super().cost(flow)
        register_gates = flow.library.register_bit_um2 / flow.library.nand_um2
        state_gates = round(self._state_bits_outside(self.design, flow) * register_gates)
        return replace(cost, logic_gates=cost.logic_gates + state_gates)

    def passes_check(self) -> bool:
        entries = instructions_of(self.name, self.plugins)
        # The RTL was written for the latency in the file, whatever --set says.
        latency = max((entry.latency or self.unit.latency for entry in entries), default=1)
        forms = table_forms(entries, self.bits)
        machine = resolve_machine(instructions=self.plugins.files)
        return self.design is not None and passes_check(
            self.design, forms, machine, latency, bool(self.unit.state)
        )

    def _state_bits_outside(self, design: Design, flow: Flow) -> int:
        """The bits of state for which the design has no flip-flops."""
        if not self.unit.state:
            return 0
        on_ports = sum(state_ports(design.ports()).values())
        if on_ports or flow.synthesis(design).flip_flops:
            return on_ports
        return 8 * len(Semantics(self.plugins.table).new_state(self.name, min(self.bits, 64)))


def instructions_of(name: str, plugins: Plugins) -> list[Instruction]:
    return [entry for entry in plugins.table.instructions if entry.unit == name]


def own_widths(name: str, plugins: Plugins) -> list[int]:
    found = {bits for entry in instructions_of(name, plugins) for bits in widths_of(entry)}
    return sorted(found) or [32, 64, 128]


def own_part(name: str, machine: Machine, bits: int) -> OwnPart:
    """The longest path is taken to be that of the instruction with the longest latency."""
    plugins, usual = machine.plugins, machine[f"{name}.latency"]
    unit = plugins.units[name]
    latency = max((each.latency or usual for each in instructions_of(name, plugins)), default=usual)
    rtl = unit.rtl if unit.gates is None else None
    design = Design(rtl.resolve(), name, (("W", bits),)) if rtl else None
    return OwnPart(name, bits, latency, design, plugins=plugins)
