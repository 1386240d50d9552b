"""Simulates a design with Icarus Verilog, and compares its results with the semantics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paxsim.cost.cases import Case
from paxsim.cost.tools import run_tool
from paxsim.cost.verilog import Design, Port
from paxsim.errors import PaxsimError, RunError, UsageError

_OPERAND_PORTS = {"rs1": "rs1", "rs2": "rs2", "rs3": "rs3", "rd_in": "rd"}
_CONTROLS = ("clk", "reset", "valid")

# Each line of results is one moment of one case: before any clock edge, and then after each.
_BENCH = """
module paxsim_bench;
    reg [{bits}-1:0] words[0:5*{count}-1];
    reg [{bits}-1:0] rs1, rs2, rs3, rd_in;
    reg [31:0] insn;
    reg clk = 0, reset, valid;
    wire [{bits}-1:0] rd, second;
    integer n, file;
{declarations}
    {module} #({parameters}) unit ({connections});

    task sample; #1 $fdisplay(file, "%h %h", rd, second); endtask
    task tick; begin #1 clk = 1; #1 clk = 0; end endtask

    initial begin
        $readmemh("paxsim_cases.hex", words);
        file = $fopen("paxsim_results.txt");
        // Later than time 0, when an `always @*` might miss the change.
        #1 {{insn, rs1, rs2, rs3, rd_in, valid{state}}} = 0;
        reset = 1;
        tick;
        reset = 0;
        for (n = 0; n < 5 * {count}; n = n + 5) begin
            insn = words[n];
            {{rs1, rs2, rs3, rd_in}} = {{words[n+1], words[n+2], words[n+3], words[n+4]}};
            valid = 1;
            sample;
            repeat ({edges}) begin tick; valid = 0; sample; end
{feedback}
        end
        $fclose(file);
        $finish;
    end
endmodule
"""


class CannotCheck(UsageError):
    """The design may well be right, but the test bench does not know how to drive it."""


@dataclass(frozen=True)
class _Wiring:
    connections: dict[str, str]  # port: the bench's signal
    state: dict[str, int]  # the bits of each NAME that has the ports NAME_in and NAME_out


def state_ports(ports: Mapping[str, Port]) -> dict[str, int]:
    """The bits of each NAME that enters as NAME_in and leaves as NAME_out."""
    return {
        name.removesuffix("_in"): port.bits
        for name, port in ports.items()
        if name.endswith("_in")
        and name != "rd_in"
        and port.is_input
        and ports.get(name.removesuffix("in") + "out") == Port(False, port.bits)
    }


def check_design(
    design: Design, cases: Sequence[Case], latency: int = 1, has_state: bool = False
) -> None:
    """Raises RunError at the first wrong result. A clocked design may take up to `latency` edges."""
    ports = design.ports()
    wiring = _wiring(design, ports, any(case.results.keys() - {"rd"} for case in cases))
    # Without `valid`, a second edge would change the state a second time.
    edges = 0 if "clk" not in ports else 1 if has_state and "valid" not in ports else latency
    moments = _simulate(design, wiring, cases, edges)
    faults = [_first_fault(cases, moments[edge :: edges + 1]) for edge in range(edges + 1)]
    if None in faults:
        return
    position, register, given = max(fault for fault in faults if fault)
    if not _is_number(given) and edges and "reset" not in ports:
        raise CannotCheck(f"{design.file} starts in an unknown state. Give it an input `reset`.")
    case = cases[position]
    shown = (name for name in _OPERAND_PORTS if name in ports)
    operands = "".join(f", {name} = {case.operands[_OPERAND_PORTS[name]]:#x}" for name in shown)
    raise RunError(
        f"{design.file} differs from the semantics of {case.mnemonic} at W = {_bits(design)}. "
        f"With insn = {case.word:#010x}{operands}, {register} should become "
        f"{case.results[register]:#x}, and the RTL gives 0x{given.lstrip('0') or 0}."
        + (f" That is instruction {position + 1} since the state was zero." if has_state else "")
    )


def _bits(design: Design) -> int:
    return dict(design.parameters)["W"]


def _wiring(design: Design, ports: Mapping[str, Port], has_second_result: bool) -> _Wiring:
    state = state_ports(ports)
    connections = {
        f"{name}_{end}": f"state_{name}_{end}" for name in state for end in ("in", "out")
    }
    connections |= {
        name: name for name in ("insn", *_OPERAND_PORTS, *_CONTROLS, "rd") if name in ports
    }
    others = [name for name in ports if name not in connections]
    if has_second_result and len(others) == 1 and not ports[others[0]].is_input:
        connections[others.pop()] = "second"
    if others:
        raise CannotCheck(
            f"{design.file} has ports that the check does not know: {', '.join(others)}. It knows "
            "insn, rs1, rs2, rs3, rd_in, rd, clk, reset, valid, pairs of NAME_in and NAME_out, "
            "and one more output for a second result."
        )
    return _Wiring(connections, state)


def _simulate(design: Design, wiring: _Wiring, cases: Sequence[Case], edges: int) -> list[str]:
    bench = _BENCH.format(
        bits=_bits(design),
        count=len(cases),
        edges=edges,
        module=design.module,
        parameters=", ".join(f".{name}({value})" for name, value in design.parameters),
        connections=", ".join(f".{port}({wire})" for port, wire in wiring.connections.items()),
        declarations="\n".join(
            f"reg [{bits}-1:0] state_{name}_in; wire [{bits}-1:0] state_{name}_out;"
            for name, bits in wiring.state.items()
        ),
        state="".join(f", state_{name}_in" for name in wiring.state),
        feedback="\n".join(f"state_{name}_in = state_{name}_out;" for name in wiring.state),
    )
    words = (word for case in cases for word in (case.word, *case.operands.values()))
    doing = f"simulation of {design.file}"
    with design.copied() as folder:
        (folder / "paxsim_bench.v").write_text(bench)
        (folder / "paxsim_cases.hex").write_text("".join(f"{word:x}\n" for word in words))
        try:
            run_tool(
                *("iverilog", "-g2012", "-grelative-include", "-s", "paxsim_bench"),
                *("-o", "paxsim_bench", f"./{design.file.name}", "paxsim_bench.v"),
                folder=folder,
                doing=doing,
            )
        except PaxsimError as error:
            raise CannotCheck(str(error)) from error
        run_tool("vvp", "-n", "paxsim_bench", folder=folder, doing=doing)
        moments = (folder / "paxsim_results.txt").read_text().splitlines()
    if len(moments) != len(cases) * (edges + 1):
        raise CannotCheck(f"{design.file} ended the simulation early.")
    return moments


def _first_fault(cases: Sequence[Case], lines: Sequence[str]) -> tuple[int, str, str] | None:
    for position, (case, line) in enumerate(zip(cases, lines, strict=True)):
        rd, second = line.split()
        for register, expected in case.results.items():
            given = rd if register == "rd" else second
            if not _is_number(given) or int(given, 16) != expected:
                return position, register, given
    return None


def _is_number(digits: str) -> bool:
    return not set(digits.lower()) & set("xz")
