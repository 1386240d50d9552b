// Shifts `value` either way, and brings in the bits of `fill`. A word shift moves the low 32 bits
// and extends their sign.
module funnel #(parameter W = 64) (
    input [W-1:0] value, fill,
    input [$clog2(W)-1:0] amount,
    input left, is_word,
    output [W-1:0] result
);
    localparam [W-1:0] LOW_WORD = 32'hffffffff;

    wire [W-1:0] filled = is_word ? value & LOW_WORD | fill & ~LOW_WORD : value;
    wire [$clog2(W)-1:0] distance = is_word ? amount[4:0] : amount;

    // The longest step comes first, so that each later one is narrower.
    reg [2*W-2:0] window;
    integer step;
    always @* begin
        window = left ? {value, fill[W-1:1]} : {fill[W-2:0], filled};
        for (step = $clog2(W) - 1; step >= 0; step = step - 1)
            window = distance[step] ^ left ? window >> (1 << step) : window;
    end

    wire [W-1:0] extended = $signed(window[31:0]);
    assign result = is_word ? extended : window[W-1:0];
endmodule
