`include "ptlu.v"

// The PTLU around eight table sets, for simulation alone. The row of a pti is the four operands.
module ptlu_with_tables #(parameter W = 64) (
    input clk, valid,
    input [31:0] insn,
    input [W-1:0] rs1, rs2, rs3, rd_in,
    output [W-1:0] rd
);
    wire [4*W-1:0] entries, new_entries;
    wire [W-1:0] indices;
    wire [W/8-1:0] write_enables;
    ptlu #(W) unit (
        insn, rs1, rs2, entries, {rd_in, rs3, rs2, rs1}, indices, write_enables, new_entries, rd
    );

    for (genvar t = 0; t < W / 8; t = t + 1) begin : tables
        reg [31:0] words[0:2047];
        wire [10:0] address = {insn[31:29], indices[8*t +: 8]};
`ifndef SYNTHESIS
        integer i;
        initial for (i = 0; i < 2048; i = i + 1) words[i] = 0;
`endif
        always @(posedge clk)
            if (valid && write_enables[t]) words[address] <= new_entries[32*t +: 32];
        assign entries[32*t +: 32] = words[address];
    end
endmodule
