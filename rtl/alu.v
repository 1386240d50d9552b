// The base ISA's ALU, whose delay sets the clock. An immediate arrives on rs2.
// With LANES it also runs PAX's padd and psub.
module alu #(parameter W = 64, LANES = 0) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output reg [W-1:0] rd
);
    localparam GROUPS = W / 32;

    wire by_lanes = LANES && !insn[4];
    wire is_word = W > 32 && insn[3] && !by_lanes;
    wire [2:0] operation = by_lanes ? 3'b000 : insn[14:12];
    wire subtract = by_lanes ? insn[25] : operation[1] || insn[5] && insn[30];
    wire [W-1:0] addend = rs2 ^ {W{subtract}};

    // A spare bit below each lane passes the carry on, or gives the lane a carry of its own.
    wire [W-1:0] sum;
    wire [33*GROUPS-1:0] left, right;
    wire [33*GROUPS:0] spread = left + right;
    for (genvar g = 0; g < GROUPS; g = g + 1) begin : lane
        wire starts = g == 0 || by_lanes;
        assign left[33*g +: 33] = {rs1[32*g +: 32], starts ? subtract : 1'b1};
        assign right[33*g +: 33] = {addend[32*g +: 32], starts ? subtract : 1'b0};
        assign sum[32*g +: 32] = spread[33*g + 1 +: 32];
    end

    wire signs_differ = !operation[0] && rs1[W-1] != rs2[W-1];
    wire less = !spread[33*GROUPS] ^ signs_differ;
    wire [W-1:0] extended = $signed(sum[31:0]);

    always @* casez (operation)
        3'b00?: rd = is_word ? extended : sum;
        3'b01?: rd = less;
        3'b10?: rd = rs1 ^ rs2;
        3'b110: rd = rs1 | rs2;
        default: rd = rs1 & rs2;
    endcase
endmodule
