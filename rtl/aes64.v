`include "aes_steps.v"

// Zkne and Zknd on RV64: eight S-boxes and two MixColumns, which the key schedule shares.
module aes64 #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    localparam [127:0] ROUND_CONSTANTS = 128'h361b8040201008040201;

    wire is_im = !insn[5] && !insn[24], is_ks1i = !insn[5] && insn[24], is_ks2 = insn[30];
    wire inverse = insn[27], mix = insn[26];
    wire [3:0] round = insn[23:20];

    wire [127:0] state = {rs2, rs1};
    wire [63:0] shifted;
    for (genvar i = 0; i < 8; i = i + 1) begin : bytes
        assign shifted[8*i +: 8] =
            inverse ? state[(i + i % 4 * 12) % 16 * 8 +: 8] : state[(i + i % 4 * 4) % 16 * 8 +: 8];
    end

    wire [31:0] key_word = round == 10 ? rs1[63:32] : {rs1[39:32], rs1[63:40]};
    wire [63:0] substituted, mixed;
    sub_word low_boxes (is_ks1i ? key_word : shifted[31:0], inverse, substituted[31:0]);
    sub_word high_boxes (shifted[63:32], inverse, substituted[63:32]);

    wire [63:0] columns = is_im ? rs1 : substituted;
    mix_column low_mix (columns[31:0], inverse || is_im, mixed[31:0]);
    mix_column high_mix (columns[63:32], inverse || is_im, mixed[63:32]);

    wire [31:0] next_key = substituted[31:0] ^ ROUND_CONSTANTS[{round, 3'b000} +: 8];
    wire [31:0] combined = rs1[63:32] ^ rs2[31:0];
    assign rd =
        is_ks2 ? {combined ^ rs2[63:32], combined} :
        is_ks1i ? {2{next_key}} :
        mix || is_im ? mixed : substituted;
endmodule
