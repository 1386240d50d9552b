`include "funnel.v"

// The base ISA's barrel shifter. An immediate arrives on rs2.
module shifter #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    wire is_word = W > 32 && insn[3];
    wire sign = insn[30] && (is_word ? rs1[31] : rs1[W-1]);

    funnel #(W) shift (
        .value(rs1), .fill({W{sign}}), .amount(rs2[$clog2(W)-1:0]),
        .left(!insn[14]), .is_word(is_word), .result(rd)
    );
endmodule
