`include "aes_steps.v"

// The AES instructions of Tillich and Grossschaedl, a module for each that an ISA may take alone.

module with_byte (input [31:0] word, input [1:0] place, input [7:0] value, output [31:0] out);
    for (genvar r = 0; r < 4; r = r + 1) begin : rows
        assign out[8*r +: 8] = place == r ? value : word[8*r +: 8];
    end
endmodule

module rotate_bytes (input [31:0] word, input [1:0] count, output [31:0] out);
    wire [31:0] turned = count[0] ? {word[7:0], word[31:8]} : word;
    assign out = count[1] ? {turned[15:0], turned[31:16]} : turned;
endmodule

module sbox #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, rd_in, output [W-1:0] rd);
    wire [7:0] substituted;
    sub_byte box (rs1[{insn[21:20], 3'b000} +: 8], insn[24], substituted);
    with_byte place (rd_in, insn[23:22], substituted, rd);
endmodule

module mixcol #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, rd_in, output [W-1:0] rd);
    // The wanted row is turned to the front, so that only one byte's multiplier is left.
    wire [31:0] turned, mixed;
    rotate_bytes turn (rs1, insn[23:22], turned);
    mix_column mix (turned, insn[24], mixed);
    with_byte place (rd_in, insn[23:22], mixed[7:0], rd);
endmodule

module sbox4 #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, output [W-1:0] rd);
    wire [31:0] substituted;
    sub_word boxes (rs1, insn[24], substituted);
    rotate_bytes turn (substituted, insn[21:20], rd);
endmodule

module mixcol4 #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, output [W-1:0] rd);
    mix_column mix (rs1, insn[24], rd);
endmodule

// With isbox4s and sbox4r.
module sbox4s #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, rs2, output [W-1:0] rd);
    wire [31:0] gathered = {rs2[31:24], rs1[23:16], rs2[15:8], rs1[7:0]};
    sub_word boxes (insn[28] ? {rs1[7:0], rs1[31:8]} : gathered, insn[25], rd);
endmodule

// With imixcol4s.
module mixcol4s #(parameter W = 32) (input [31:0] insn, input [W-1:0] rs1, rs2, output [W-1:0] rd);
    mix_column mix ({rs2[31:16], rs1[15:0]}, insn[25], rd);
endmodule
