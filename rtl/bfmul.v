`include "carryless_product.v"

// PAX's binary-field multiplier. With HALF it lacks bfmul.hi.
module bfmul #(parameter W = 64, HALF = 0) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    wire [2*W-1:0] product;
    carryless_product #(W) multiply (rs1, rs2, product);
    assign rd = !HALF && insn[25] ? product[W +: W] : product[0 +: W];
endmodule
