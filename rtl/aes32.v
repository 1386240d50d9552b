`include "aes_steps.v"

// Zkne and Zknd on RV32: one S-box, and what its byte adds to a column.
module aes32 #(parameter W = 32) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    wire [1:0] row = insn[31:30];
    wire inverse = insn[27], mix = insn[26];

    wire [7:0] x1, x2, x4, x8;
    sub_byte box (rs2[{row, 3'b000} +: 8], inverse, x1);
    xtime first (x1 & {8{mix}}, x2), second (x2 & {8{inverse}}, x4), third (x4, x8);

    // The factors are 3, 1, 1 and 2, or 11, 13, 9 and 14.
    wire [7:0] shared = x1 & {8{mix}} ^ x8;
    wire [31:0] column = {shared ^ x2, shared ^ x4, shared, mix ? x8 ^ x4 ^ x2 : x1};
    wire [31:0] turned = row[0] ? {column[23:0], column[31:24]} : column;
    assign rd = rs1 ^ (row[1] ? {turned[15:0], turned[31:16]} : turned);
endmodule
