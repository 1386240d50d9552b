"""Maps a design to a library's cells with Yosys, and times it with OpenSTA."""

import json
import re
import sys
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paxsim.cost.tools import run_tool
from paxsim.cost.verilog import Design
from paxsim.errors import RunError, UsageError
from paxsim.util.cache import cached_folder, digest, file_digest

_YOSYS = """
synth -flatten -noabc -run coarse:fine; memory_map; opt_clean; write_json module.json
synth -noabc -run fine:check; check -assert
dfflibmap -liberty cells.lib; abc -liberty cells.lib {constraints} -script map.abc
splitnets -ports; opt_clean -purge; tee -q -o area.txt stat -liberty cells.lib
write_verilog -noattr -noexpr -nohex -nodec -simple-lhs mapped.netlist
"""
# ABC's usual script also has dc2, which turns a fast adder into a rippling one.
_ABC = "strash; &get -n; &dch; &nf; &put; buffer -p; upsize; dnsize"
_ABC_FOR_CELLS = "strash; amap"
_CONSTRAINTS = "set_driving_cell {inverter}\nset_load 0\n"
# With a period of nothing, the worst slack is the longest path, a flip-flop's set-up included.
_STA = """
read_liberty cells.lib
read_verilog mapped.netlist
link_design {module}
set_cmd_units -time ns
create_clock -name paxsim_clock -period 0 {clocks}
set_driving_cell -lib_cell {inverter} [all_inputs]
set_input_delay 0 -clock paxsim_clock [all_inputs]
set_output_delay 0 -clock paxsim_clock [all_outputs]
report_checks -digits 3
puts "timed to the end"
"""
RECIPE = digest(_YOSYS, _ABC, _ABC_FOR_CELLS, _CONSTRAINTS, _STA)

_CELLS = Path(__file__).with_name("cells.v")


@dataclass(frozen=True)
class Synthesis:
    """`delay_ns` is the slowest stage's. A design with no flip-flop has one stage."""

    area_um2: float
    delay_ns: float
    flip_flops: int
    stages: int


@dataclass(frozen=True)
class Library:
    """What one set of tools makes of one Liberty file."""

    name: str
    key: str
    inverter: str
    nand_um2: float
    register_bit_um2: float


def library_of(liberty: Path) -> Library:
    yosys = " ".join(run_tool("yosys", "-V").split()[:2])
    tools = f"{yosys}, OpenSTA {run_tool('sta', '-version').strip()}"
    key = digest(tools, file_digest(liberty), RECIPE)

    def measure(draft: Path) -> None:
        (inverter, _), (_, nand), (_, register_bit) = (
            _smallest(module, liberty) for module in ("inverter", "nand2", "register_bit")
        )
        (draft / "cells.json").write_text(json.dumps([inverter, nand, register_bit]))

    cells = json.loads((cached_folder("libraries", key, measure) / "cells.json").read_text())
    return Library(f"{tools}, {liberty.name}", key, *cells)


def _smallest(module: str, liberty: Path) -> tuple[str, float]:
    """The first cell and the area of a module of cells.v."""
    design = Design(_CELLS, module, ())
    refusal = f"{liberty} is no Liberty file with an inverter, a NAND gate and a flip-flop."
    with design.copied() as folder:
        try:
            _map(design, folder, liberty, "")
        except RunError as error:
            raise UsageError(f"{refusal} The {error}") from error
        cell = re.search(r"(?m)^ +(\w+) \S+ +\($", (folder / "mapped.netlist").read_text())
        area = _area((folder / "area.txt").read_text())
    if not (cell and area):
        raise UsageError(refusal)
    return cell[1], area


def synthesise(design: Design, liberty: Path, library: Library) -> Synthesis:
    def fill(draft: Path) -> None:
        if sys.stderr.isatty():
            print(f"synthesising {design.module} from {design.file}", file=sys.stderr)
        with design.copied() as folder:
            module = _map(design, folder, liberty, library.inverter)
            cells = list(module["cells"].values())
            report = (folder / "area.txt").read_text()
            _refuse_free_cells(design, cells, report)
            registers = [cell["connections"] for cell in cells if "CLK" in cell["connections"]]
            clocks = {bit for register in registers for bit in register["CLK"]}
            ports = [name for name, port in module["ports"].items() if clocks & {*port["bits"]}]
            if len(ports) != len(clocks):
                raise UsageError(
                    f"{design.file}: each flip-flop's clock must be a port of one bit."
                )
            area = _area(report)
            result = Synthesis(
                area,
                _delay(design, folder, library, ports) if area else 0.0,
                sum(len(register["Q"]) for register in registers),
                _stages(module) if registers else 1,
            )
        (draft / "synthesis.json").write_text(json.dumps(asdict(result)))

    folder = cached_folder("synthesis", digest(library.key, design.digest()), fill)
    return Synthesis(**json.loads((folder / "synthesis.json").read_text()))


def _map(design: Design, folder: Path, liberty: Path, inverter: str) -> dict[str, Any]:
    """Leaves area.txt and the netlist. With no inverter to drive the inputs, only area counts."""
    (folder / "cells.lib").symlink_to(liberty)
    (folder / "map.abc").write_text(_ABC if inverter else _ABC_FOR_CELLS)
    (folder / "map.constr").write_text(_CONSTRAINTS.format(inverter=inverter))
    script = _YOSYS.format(constraints="-constr map.constr" if inverter else "")
    return design.run_yosys(folder, "; ".join(script.strip().splitlines()))


def _area(report: str) -> float:
    found = re.search(r"Chip area for module .*: *([\d.]+)", report)
    return float(found[1]) if found else 0.0


def _refuse_free_cells(design: Design, cells: list[dict[str, Any]], report: str) -> None:
    if any("latch" in cell["type"] for cell in cells):
        raise UsageError(
            f"{design.file} has a latch, which the flow can neither size nor time. Assign each "
            "signal of an `always @*` block on every path, and keep state in flip-flops."
        )
    if unknown := re.findall(r"Area for cell type \\?(\S+) is unknown", report):
        raise UsageError(f"{design.file}: the library has no area for {', '.join(unknown)}.")


def _delay(design: Design, folder: Path, library: Library, clocks: list[str]) -> float:
    (folder / "time.tcl").write_text(
        _STA.format(
            module=design.module,
            inverter=library.inverter,
            clocks=f"[get_ports {{{' '.join(clocks)}}}]" if clocks else "",
        )
    )
    doing = f"timing {design.file}"
    log = run_tool("sta", "-no_init", "-no_splash", "-exit", "time.tcl", folder=folder, doing=doing)
    slacks = re.findall(r"(-?[\d.]+) +slack", log)
    if not slacks or "timed to the end" not in log or re.search("(?m)^Error", log):
        raise RunError(f"{doing} failed:\n{log.strip()}")
    return max(0.0, *(-float(slack) for slack in slacks))


def _stages(module: Mapping[str, Any]) -> int:
    """The stages of logic between the operands and the result, by the way with the fewest."""
    onward: dict[object, list[tuple[object, int]]] = defaultdict(list)
    registered = set()
    for name, cell in module["cells"].items():
        is_register = "CLK" in cell["connections"]
        for pin, bits in cell["connections"].items():
            if cell["port_directions"][pin] == "input":
                for bit in bits:
                    onward[bit].append((name, 0))
            else:
                onward[name] += [(bit, is_register) for bit in bits]
                registered |= {*bits} if is_register else set()

    ports = module["ports"]
    operands = (
        bit for name in ("rs1", "rs2", "rs3") for bit in ports.get(name, {}).get("bits", ())
    )
    waiting: deque[tuple[object, int]] = deque((bit, 0) for bit in operands)
    registers_passed: dict[object, int] = {}
    while waiting:
        node, passed = waiting.popleft()
        if node not in registers_passed:
            registers_passed[node] = passed
            for following, step in onward[node]:
                (waiting.append if step else waiting.appendleft)((following, passed + step))
    results = [bit for bit in ports.get("rd", {}).get("bits", ()) if bit in registers_passed]
    return max((registers_passed[bit] + (bit not in registered) for bit in results), default=1)
