// The steps of AES, from which every AES unit here is built. Row r of a column is byte r.

// The S-box or its inverse. It inverts in GF(16)^2, which takes far fewer gates than a table.
// GF(16) is modulo x^4 + x + 1. The two nibbles are multiples of the roots of y^2 + y + 10.
module sub_byte (input [7:0] in, input inverse, output [7:0] out);
    // Bit matrices, a byte for each row. Two of them include the S-box's affine map.
    localparam [63:0] INTO = 64'h6ab080fdcac22c21, BACK_AND_MAP = 64'h1f99bdbc540b05ba;
    localparam [63:0] UNMAP_AND_INTO = 64'hd18c52b617322330, BACK = 64'h2053a8c80ca677a9;
    localparam [63:0] RECIPROCALS = 64'h834a5c2f67bde910;

    function [7:0] apply(input [63:0] matrix, input [7:0] x);
        integer r;
        for (r = 0; r < 8; r = r + 1) apply[r] = ^(matrix[8*r +: 8] & x);
    endfunction

    function [3:0] twice(input [3:0] x);
        twice = {x[2:1], x[3] ^ x[0], x[3]};
    endfunction

    function [3:0] times(input [3:0] x, input [3:0] y);
        times = ({4{y[0]}} & x ^ {4{y[1]}} & twice(x))
            ^ ({4{y[2]}} & twice(twice(x)) ^ {4{y[3]}} & twice(twice(twice(x))));
    endfunction

    function [3:0] square(input [3:0] x);
        square = {x[3], x[3] ^ x[1], x[2], x[2] ^ x[0]};
    endfunction

    wire [3:0] high, low;
    assign {high, low} = inverse ? apply(UNMAP_AND_INTO, in ^ 8'h63) : apply(INTO, in);
    wire [3:0] norm = times(square(high ^ low), 10) ^ times(high, low);
    wire [3:0] scale = RECIPROCALS[{norm, 2'b00} +: 4];
    wire [7:0] reciprocal = {times(low, scale), times(high, scale)};
    assign out = inverse ? apply(BACK, reciprocal) : apply(BACK_AND_MAP, reciprocal) ^ 8'h63;
endmodule

module sub_word (input [31:0] in, input inverse, output [31:0] out);
    for (genvar r = 0; r < 4; r = r + 1) begin : rows
        sub_byte box (in[8*r +: 8], inverse, out[8*r +: 8]);
    end
endmodule

// Doubles each byte in GF(256).
module xtime #(parameter BYTES = 1) (input [8*BYTES-1:0] in, output [8*BYTES-1:0] out);
    for (genvar r = 0; r < BYTES; r = r + 1) begin : rows
        assign out[8*r +: 8] = {in[8*r +: 7], 1'b0} ^ {8{in[8*r + 7]}} & 8'h1b;
    end
endmodule

// InvMixColumns is MixColumns after a multiplication by 4x^2 + 5.
module mix_column (input [31:0] in, input inverse, output [31:0] out);
    wire [15:0] opposite = (in[15:0] ^ in[31:16]) & {16{inverse}};
    wire [15:0] doubled, quadrupled;
    xtime #(2) once (opposite, doubled), again (doubled, quadrupled);
    wire [31:0] column = in ^ {2{quadrupled}};

    wire [31:0] next = {column[7:0], column[31:8]}, pairs = column ^ next;
    wire [31:0] doubled_pairs;
    xtime #(4) double (pairs, doubled_pairs);
    assign out = doubled_pairs ^ next ^ {pairs[15:0], pairs[31:16]};
endmodule
