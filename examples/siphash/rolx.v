module rolx #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    output [W-1:0] rd
);
    function [W-1:0] rol(input [W-1:0] word, input integer bits);
        rol = word << bits | word >> W - bits;
    endfunction

    wire [W-1:0] rotated =
        insn[26] ? (insn[25] ? rol(rs1, 21) : rol(rs1, 17))
                 : (insn[25] ? rol(rs1, 16) : rol(rs1, 13));
    assign rd = rotated ^ rs2;
endmodule
