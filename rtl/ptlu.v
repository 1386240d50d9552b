// The PTLU's logic: all but its W/8 tables, which are SRAM. Table t takes byte t of `indices`, and
// gives word t of `entries`. `row` is what pti has loaded.
module ptlu #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    input [4*W-1:0] entries, row,
    output [W-1:0] indices,
    output [W/8-1:0] write_enables,
    output [4*W-1:0] new_entries,
    output [W-1:0] rd
);
    localparam TABLES = W / 8, LANES = W / 32;

    wire is_single = !insn[13];
    wire is_write = !is_single && insn[28:27] == 3;
    wire is_by_lane = !is_single && insn[28];
    wire is_masked = is_single ? insn[12] : insn[28:27] == 1;
    wire is_pti = insn[26], is_ptw1 = insn[25];

    // Every read keeps some bytes of the entries, and sums them in the one XOR tree.
    wire [4*W-1:0] kept;
    for (genvar t = 0; t < TABLES; t = t + 1) begin : tables
        wire is_read =
            is_single ? insn[25 +: $clog2(TABLES)] == t : !is_by_lane || insn[26:25] == t % 4;
        for (genvar b = 0; b < 4; b = b + 1) begin : bytes
            wire keep = is_read && (!is_masked || rs2[4*t + b]);
            assign kept[32*t + 8*b +: 8] = entries[32*t + 8*b +: 8] & {8{keep}};
        end
        assign indices[8*t +: 8] = is_write ? rs1[7:0] : rs1[8*t +: 8];
        assign write_enables[t] =
            is_write && (is_pti || (is_ptw1 ? insn[7 +: $clog2(TABLES)] == t : insn[8:7] == t % 4));
        assign new_entries[32*t +: 32] =
            is_pti ? row[32*t +: 32] : is_ptw1 ? rs2[31:0] : rs2[t / 4 * 32 +: 32];
    end

    reg [W-1:0] of_4, of_8, of_all;
    integer g;
    always @* begin
        of_8 = 0;
        of_all = 0;
        for (g = 0; g < LANES; g = g + 1) begin
            of_4[32*g +: 32] = (kept[128*g +: 32] ^ kept[128*g + 32 +: 32])
                ^ (kept[128*g + 64 +: 32] ^ kept[128*g + 96 +: 32]);
            of_8[g / 2 * 32 +: 32] = of_8[g / 2 * 32 +: 32] ^ of_4[32*g +: 32];
        end
        for (g = 0; g < LANES; g = g + 2) of_all[31:0] = of_all[31:0] ^ of_8[16*g +: 32];
    end

    wire [W-1:0] sums =
        is_by_lane ? of_4 : is_single || insn[26] ? of_all : insn[25] ? of_8 : of_4;
    assign rd = is_masked ? sums : sums ^ rs2;
endmodule
