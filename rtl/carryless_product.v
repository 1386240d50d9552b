// The full array: W x W AND gates, and a tree of XOR gates for each bit of the product.
module carryless_product #(parameter W = 64) (
    input [W-1:0] a, b,
    output [2*W-1:0] product
);
    reg [W-1:0] reversed;
    integer i;
    always @* for (i = 0; i < W; i = i + 1) reversed[i] = b[W - 1 - i];

    for (genvar k = 0; k < W; k = k + 1) begin : low
        assign product[k] = ^(a[k:0] & reversed[W-1:W-1-k]);
    end
    for (genvar k = 1; k < W; k = k + 1) begin : high
        assign product[W - 1 + k] = ^(a[W-1:k] & reversed[W-1-k:0]);
    end
    assign product[2*W-1] = 1'b0;
endmodule
