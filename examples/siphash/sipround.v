// The state enters as v_in and leaves as v_out. paxsim adds the flip-flops between them.
module sipround #(parameter W = 64) (
    input [31:0] insn,
    input [W-1:0] rs1, rs2,
    input [255:0] v_in,
    output [255:0] v_out,
    output [W-1:0] rd
);
    function [63:0] rol(input [63:0] word, input integer bits);
        rol = word << bits | word >> 64 - bits;
    endfunction

    wire is_init = insn[12], last = insn[25];

    reg [63:0] v0, v1, v2, v3;
    always @* begin
        {v3, v2, v1, v0} = v_in;
        v3 = v3 ^ rs1;
        v2 = v2 ^ {8{last}};
        v0 = v0 + v1; v1 = rol(v1, 13) ^ v0; v0 = rol(v0, 32);
        v2 = v2 + v3; v3 = rol(v3, 16) ^ v2;
        v0 = v0 + v3; v3 = rol(v3, 21) ^ v0;
        v2 = v2 + v1; v1 = rol(v1, 17) ^ v2; v2 = rol(v2, 32);
        v0 = v0 ^ rs2;
    end

    wire [255:0] start = {2{rs2, rs1}} ^ {"tedbytes", "lygenera", "dorandom", "somepseu"};
    assign v_out = is_init ? start : {v3, v2, v1, v0};
    assign rd = v0 ^ v1 ^ v2 ^ v3;
endmodule
