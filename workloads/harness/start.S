/* Start-up code. picolibc's own expects a board, and faults in a user-level simulator. */
#include "kernel.h"

    .section .text.start, "ax"
    /* A program may bring its own, and then none of this is linked. */
    .weak _start
_start:
    LOAD_WORD s0, 0(sp)
    addi s1, sp, WORD_BYTES
    la sp, __stack_top
    la tp, __tls_base
#ifdef START_VECTOR_UNIT
    .option push
    .option arch, +zve64x
    vsetivli zero, 4, e32, m1, ta, ma
    .option pop
#endif

    /* Tables that are linked into the scratchpad were loaded into memory. */
    lui t0, %hi(__data_start)
    addi t0, t0, %lo(__data_start)
    lui t1, %hi(__tables_start)
    addi t1, t1, %lo(__tables_start)
    lui t2, %hi(__tables_end)
    addi t2, t2, %lo(__tables_end)
    beq t0, t1, 2f
__copy_tables:
    beq t1, t2, 2f
    LOAD_WORD t3, 0(t0)
    STORE_WORD t3, 0(t1)
    addi t0, t0, WORD_BYTES
    addi t1, t1, WORD_BYTES
    j __copy_tables

2:  call __libc_init_array
    mv a0, s0
    mv a1, s1
    call main
    call exit

FUNCTION _exit
    .weak _exit
    fence
    li a7, 93
    ecall
END _exit
