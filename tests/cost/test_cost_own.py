"""The cost of a plug-in's units, and the check of their RTL."""

import pytest

from paxsim.cost.unit import unit_cost
from paxsim.errors import PaxsimError, RunError, UsageError
from paxsim.machine import resolve_machine

# One file for all the tests, so that it is compiled once.
INI = """
[unit sum]
rtl = sum.v
latency = 2
state = uint8_t total, unused;

[sum.add]
encoding = 0000001 rs2 rs1 000 rd custom-2
unit = sum
semantics = state.total += rs1; return state.total;

[unit swap]
rtl = "rtl/the swap.v"
latency = 2

[swap]
encoding = 000001 flip:1 rs2 rs1 000 rd custom-2
unit = swap
writes = rd rs1
semantics = const Word old = rd; rd = flip ? ~rs1 : rs1; rs1 = old ^ rs2;

[unit bought]
gates = 1200
delay_ns = 5

[unit free]
"""
SUM = "module sum #(parameter W = 64) (input [W-1:0] rs1, output [W-1:0] rd, {}); {} endmodule"
SWAP = """module swap #(parameter W = 64) (
    input [31:0] insn, input [W-1:0] rs1, rs2, rd_in, output reg [W-1:0] rd{});
    {}
endmodule
"""
SECOND = ", output reg [W-1:0] other"
RIGHT_SWAP = "begin rd <= rs1 ^ {W{insn[25]}}; other <= rd_in ^ rs2; end"
OUTSIDE = ("input [7:0] t_in, output [7:0] t_out", "assign t_out = t_in + rs1; assign rd = t_out;")


@pytest.fixture
def cost(tmp_path):
    folder = tmp_path / "my unit's"
    (folder / "rtl").mkdir(parents=True)
    (folder / "units.ini").write_text(INI)

    def cost(unit, rtl=None, settings=None, check=True, **files):
        name = {"sum": "sum.v", "swap": "rtl/the swap.v"}.get(unit)
        for file, text in ({name: rtl} if rtl else {}).items() | files.items():
            (folder / file).write_bytes(text.encode())
        machine = resolve_machine("inorder", None, settings, instructions=folder / "units.ini")
        return unit_cost(unit, machine, 32, check=check)

    return cost


def test_state_costs_the_same_inside_the_module_as_outside(cost, tools):
    register = "reg [7:0] t; wire [7:0] next = t + rs1; assign rd = next;"
    update = "always @(posedge clk) if (reset) t <= 0; else if (valid) t <= next;"
    inside = cost("sum", SUM.format("input clk, reset, valid", register + update))
    outside = cost("sum", SUM.format(*OUTSIDE))
    assert inside["checked"] and outside["checked"]
    assert inside["gates"] == pytest.approx(outside["gates"], rel=0.15)
    assert outside["gates"] > 8 * (4 + 5)  # a flip-flop and a full adder for each bit


def test_unknown_ports_are_costed_with_the_declared_state(cost, tools, caplog):
    renamed = (text.replace("t_in", "old").replace("t_out", "now") for text in OUTSIDE)
    unknown, known = cost("sum", SUM.format(*renamed)), cost("sum", SUM.format(*OUTSIDE))
    assert not unknown["checked"]
    assert "does not know its ports" in caplog.text
    assert unknown["gates"] > known["gates"] + 8 * 4  # the member `unused`


def test_forgotten_state_is_found(cost, tools):
    with pytest.raises(RunError, match=r"sum\.add .* instruction \d+ from a state of zero"):
        cost(
            "sum",
            SUM.format(OUTSIDE[0], "assign t_out = rs1; wire [7:0] s = t_in + rs1; assign rd = s;"),
        )


def test_a_pipeline_needs_a_cycle_for_each_stage(cost, tools):
    stages = """reg [W-1:0] first, second;
        always @(posedge clk) begin first <= rs1 ^ {W{insn[25]}}; second <= rd_in; end
        always @* begin rd = first; other = second ^ rs2; end"""
    longer = stages.replace("rs1 ^ {W{insn[25]}}", "rs1").replace(
        "rd = first", "rd = first ^ {W{insn[25]}}"
    )
    results = [cost("swap", SWAP.format(SECOND + ", input clk", body)) for body in (stages, longer)]
    assert [(each["checked"], each["cycles_needed"]) for each in results] == [(True, 1), (True, 2)]


def test_a_file_from_windows_and_its_includes(cost, tools):
    plain = cost("swap", SWAP.format(SECOND, f"always @* {RIGHT_SWAP}"))
    saved = "\ufeff// größer\n" + SWAP.format(SECOND, '`include "../body.vh"')
    right = {"body.vh": f"\ufeffalways @* {RIGHT_SWAP}\r\n"}
    assert cost("swap", saved.replace("\n", "\r\n"), **right) == plain
    with pytest.raises(RunError, match="differs"):
        cost("swap", **{"body.vh": right["body.vh"].replace("rd_in ^", "rd_in |")})


@pytest.mark.parametrize(
    ("ports", "body", "said"),
    [
        (SECOND, RIGHT_SWAP.replace("insn[25]", "1'b0"), r"insn = 0x06.*rd should become"),
        (SECOND, RIGHT_SWAP.replace("rd_in ^", "rd_in +"), "rs1 should become"),
        ("", "rd = rs1;", "no output for rs1, which swap writes"),
        (SECOND, f"if (insn[0]) {RIGHT_SWAP}", "has a latch"),
        (SECOND, "rd = rs1;", "other.* has no driver"),
        (SECOND, "rd = = rs1;", r"the swap\.v:3.*syntax error"),
    ],
)
def test_wrong_rtl_gets_no_figures(ports, body, said, cost, tools):
    with pytest.raises(PaxsimError, match=said):
        cost("swap", SWAP.format(ports, f"always @* {body}"))


def test_a_sketch_can_go_unchecked(cost, tools):
    result = cost("swap", SWAP.format("", "always @* rd = rs1;"), check=False)
    assert (result["gates"], result["checked"]) == (0, False)


@pytest.mark.parametrize("rtl", ["module sum (input a); endmodule", "module other; endmodule"])
def test_the_module_needs_the_units_name_and_w(rtl, cost, tools):
    with pytest.raises(UsageError, match="needs a module sum with a parameter W"):
        cost("sum", rtl)


def test_given_figures_need_no_tools(cost, no_tools):
    result = cost("bought", settings={"bought.latency": 2})
    assert (result["source"], result["gates"], result["area_um2"]) == ("given", 1200, None)
    assert (result["latency"], result["cycles_needed"]) == (2, 3)


def test_what_is_missing_is_named(cost, no_tools):
    with pytest.raises(UsageError, match=r"units\.ini:\d+: the unit free has no cost"):
        cost("free")
    with pytest.raises(UsageError, match=r"units\.ini:3: there is no file"):
        cost("sum")
    with pytest.raises(UsageError, match=r"yosys was not found.*apt-get install"):
        cost("sum", SUM.format(*OUTSIDE))
