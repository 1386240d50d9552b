/* Loads, stores, products and branches, with no instruction of paxsim's.
   Prints its cycles. */
#include <stdio.h>

static volatile unsigned cells[64];

int
main(void)
{
    unsigned long start, end;
    __asm__ volatile("rdcycle %0" : "=r"(start));
    for (unsigned i = 1; i < 200; i++) {
        const unsigned sum = cells[i % 64] + cells[3] + cells[9] + cells[20];
        cells[i * 7 % 64] = sum & 4 ? sum * i : (sum ^ 0x9e37) / i;
    }
    __asm__ volatile("rdcycle %0" : "=r"(end));
    printf("%lu\n", end - start);
    return 0;
}
