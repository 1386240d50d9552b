// Synthesised to find a library's inverter, and the areas in which others are counted.

module inverter (input a, output y);
    assign y = !a;
endmodule

module nand2 (input a, b, output y);
    assign y = !(a && b);
endmodule

module register_bit (input clk, enable, d, output reg q);
    always @(posedge clk) if (enable) q <= d;
endmodule
