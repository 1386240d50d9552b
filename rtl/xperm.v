// Zbkx's crossbars. Both run on the crossbar of nibbles, where a byte is a pair of them.
module xperm #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    localparam INDEX_BITS = $clog2(W / 4);

    for (genvar i = 0; i < W / 4; i = i + 1) begin : nibbles
        wire [8:0] index = insn[14] ? {rs2[i / 2 * 8 +: 8], i % 2 == 1} : rs2[4*i +: 4];
        for (genvar b = 0; b < 4; b = b + 1) begin : bits
            wire [W/4-1:0] choices;
            for (genvar n = 0; n < W / 4; n = n + 1) begin : sources
                assign choices[n] = rs1[4*n + b];
            end
            assign rd[4*i + b] = !index[8:INDEX_BITS] && choices[index[INDEX_BITS-1:0]];
        end
    end
endmodule
