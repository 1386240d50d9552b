`include "carryless_product.v"

// RISC-V's clmul, clmulr and clmulh.
module clmul #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    wire [2*W-1:0] product;
    carryless_product #(W) multiply (rs1, rs2, product);
    assign rd = !insn[13] ? product[0 +: W] : insn[12] ? product[W +: W] : product[W - 1 +: W];
endmodule
