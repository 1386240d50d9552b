"""The cost of a plug-in's unit: synthesised from its RTL, or given in its .ini."""

import logging
from dataclasses import dataclass, field, replace
from pathlib import Path

from paxsim.build.semantics import Semantics
from paxsim.cost.cases import cases_of
from paxsim.cost.check import CannotCheck, check_design, state_ports
from paxsim.cost.flow import Flow
from paxsim.cost.forms import table_forms, widths_of
from paxsim.cost.parts import GIVEN, Cost, Part, alu_delay
from paxsim.cost.verilog import Design
from paxsim.errors import RunError, UsageError
from paxsim.machine import Machine, resolve_machine
from paxsim.machine.generator import Instruction, Unit
from paxsim.machine.plugins import Plugins
from paxsim.util.cache import cached_folder, digest, file_digest

_CHECKER = [Path(__file__).with_name(name) for name in ("cases.py", "check.py", "forms.py")]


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
        if unit.state and not flow.synthesis(self.design).flip_flops:
            library = flow.library
            gates = self._state_bits(self.design) * library.register_bit_um2 / library.nand_um2
            cost = replace(cost, logic_gates=cost.logic_gates + round(gates))
        return cost

    def is_checked(self) -> bool:
        if not self.design:
            return False
        design = self.design
        key = digest(design.digest(), self.plugins.digest, *map(file_digest, _CHECKER))
        try:
            cached_folder("rtl-checks", key, lambda _: self._check(design))
        except CannotCheck as error:
            logging.getLogger("paxsim").warning("the RTL of %s is unchecked: %s", self.name, error)
            return False
        return True

    def _check(self, design: Design) -> None:
        entries = instructions_of(self.name, self.plugins)
        if not (forms := table_forms(entries, self.bits)):
            raise CannotCheck(f"it has no {self.bits}-bit instruction.")
        try:
            cases = cases_of(forms, self.bits, resolve_machine(instructions=self.plugins.files))
        except RunError as error:
            raise CannotCheck(f"the semantics failed on random operands. {error}") from error
        # The RTL was written for the latency in the file, whatever --set says.
        latency = max(entry.latency or self.unit.latency for entry in entries)
        check_design(design, cases, latency, bool(self.unit.state))

    def _state_bits(self, design: Design) -> int:
        """Of the ports that carry the state, or else of its C++ members."""
        return sum(state_ports(design.ports()).values()) or 8 * len(
            Semantics(self.plugins.table).new_state(self.name, min(self.bits, 64))
        )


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
