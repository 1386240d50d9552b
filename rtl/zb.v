`include "alu.v"
`include "funnel.v"

// The ALU and the shifter together, with the bit-manipulation extensions that are switched on.
// These share the adder, the logic gates and the funnel. An immediate arrives on rs2.
module zb #(parameter W = 64, ZBA = 1, ZBB = 1, ZBS = 1, ZBKB = 1) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output reg [W-1:0] rd
);
    localparam LOG = $clog2(W);
    localparam [2:0] ADD = 0, SLT = 2, XOR = 4, OR = 6, AND = 7;

    wire [2:0] funct3 = insn[14:12];
    wire [5:0] funct6 = insn[31:26];
    wire [4:0] unary = insn[24:20];
    wire on_registers = insn[5];
    wire word_opcode = W > 32 && insn[3];
    wire like_shift = funct3[1:0] == 1;
    wire right = funct3[2];

    wire funct7_is_4 = on_registers && insn[31:25] == 'h04;
    wire is_scaled_add = ZBA && on_registers && funct6 == 'h08;
    wire is_add_uw = ZBA && word_opcode && funct7_is_4 && funct3 == ADD;
    wire is_slli_uw = ZBA && word_opcode && like_shift && funct6 == 'h02;
    wire is_unsigned_word = is_add_uw || is_slli_uw || is_scaled_add && word_opcode;
    wire is_word = word_opcode && !is_unsigned_word;

    wire is_inverted = (ZBB || ZBKB) && on_registers && funct6 == 'h10 && right && !like_shift;
    wire is_min_max = ZBB && on_registers && insn[31:25] == 'h05;
    wire is_unary = ZBB && !on_registers && funct3 == 1 && funct6 == 'h18;
    wire is_rotation = (ZBB || ZBKB) && like_shift && funct6 == 'h18;
    wire is_pack = (ZBB || ZBKB) && funct7_is_4 && right && !like_shift;
    wire is_orc = ZBB && funct3 == 5 && funct6 == 'h0a;
    wire is_reversal = (ZBB || ZBKB) && funct3 == 5 && funct6 == 'h1a;
    wire is_zip = ZBKB && W == 32 && !on_registers && like_shift && funct6 == 'h02;
    wire is_bext = ZBS && funct3 == 5 && funct6 == 'h12;
    wire changes_bit = ZBS && funct3 == 1 && funct6[1] && (funct6[3] || funct6[4]);
    wire is_bclr = changes_bit && !funct6[3];

    wire [W-1:0] first = is_unsigned_word ? rs1[31:0] : rs1;
    wire [W-1:0] second = changes_bit ? {{W-1{1'b0}}, 1'b1} << rs2[LOG-1:0] : rs2;
    wire [2:0] operation =
        is_scaled_add ? ADD : is_min_max ? SLT | funct3[0] :
        changes_bit ? (is_bclr ? AND : funct6[4] ? XOR : OR) : funct3;
    wire [W-1:0] computed;
    alu #(W) compute (
        .insn({insn[31:15], operation, insn[11:4], is_word, insn[2:0]}),
        .rs1(is_scaled_add ? first << funct3[2:1] : first),
        .rs2(second ^ {W{is_inverted || is_bclr}}), .rd(computed)
    );

    wire sign = insn[30] && (is_word ? rs1[31] : rs1[W-1]);
    wire [W-1:0] repeated = is_word ? {W/32{rs1[31:0]}} : rs1;
    wire [W-1:0] shifted;
    funnel #(W) shift (
        .value(first), .fill(is_rotation ? repeated : {W{sign}}), .amount(rs2[LOG-1:0]),
        .left(!right), .is_word(is_word), .result(shifted)
    );

    wire [W-1:0] or_combined, bytes_reversed, bits_reversed, zipped, unzipped, from_top;
    for (genvar i = 0; i < W; i = i + 1) begin : bits
        assign or_combined[i] = |rs1[i / 8 * 8 +: 8];
        assign bytes_reversed[i] = rs1[i ^ (W - 8)];
        assign bits_reversed[i] = rs1[i ^ 7];
        assign zipped[i] = rs1[i / 2 + i % 2 * W / 2];
        assign unzipped[i / 2 + i % 2 * W / 2] = rs1[i];
        assign from_top[i] = is_word && i < 32 ? rs1[31 - i % 32] : rs1[W - 1 - i];
    end

    // clz and ctz count the ones of a mask of the zeros, so all three share one counter.
    reg [W-1:0] counted;
    reg [LOG:0] count;
    integer k;
    always @* begin
        counted = unary[0] ? rs1 : from_top;
        for (k = 1; k < W; k = 2 * k) counted = counted | counted << k;
        counted = unary[1] ? rs1 : ~counted;
        counted = is_word ? counted[31:0] : counted;
        count = 0;
        for (k = 0; k < W; k = k + 1) count = count + counted[k];
    end

    wire [W-1:0] signed_byte = $signed(rs1[7:0]), signed_half = $signed(rs1[15:0]);
    wire [W-1:0] upper = ZBKB ? rs2 : 0;  // Zbb has only zext.h, which packs with zero
    wire [W-1:0] packed_word = $signed({upper[15:0], rs1[15:0]});
    wire [W-1:0] packed_halves =
        ZBKB && funct3[0] ? {rs2[7:0], rs1[7:0]} :
        !ZBKB || is_word ? packed_word : {rs2[W/2-1:0], rs1[W/2-1:0]};

    always @*
        if (is_min_max) rd = computed[0] ^ funct3[1] ? rs1 : rs2;
        else if (is_unary) rd = !unary[2] ? count : unary[0] ? signed_half : signed_byte;
        else if (is_pack) rd = packed_halves;
        else if (is_orc) rd = or_combined;
        else if (is_reversal) rd = ZBKB && unary[0] ? bits_reversed : bytes_reversed;
        else if (is_zip) rd = right ? unzipped : zipped;
        else if (is_bext) rd = shifted[0];
        else rd = like_shift && !changes_bit ? shifted : computed;
endmodule
