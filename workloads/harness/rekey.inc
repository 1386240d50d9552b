/* All that a message under a new key needs, as one function for the harness to time.
   paxsim/cipher/message.py writes the source that uses these macros. */
#include "kernel.h"

#define FRAME_BYTES 48

/* It takes the arguments of kernel_ctr. The key lies in the IV's buffer. */
.macro BEGIN_REKEYED
FUNCTION harness_rekeyed
    addi sp, sp, -FRAME_BYTES
    EACH_SAVED STORE_WORD
.endm

.macro EACH_SAVED op
    .set .Lslot, 0
    .irp register, a3, a0, a1, a2, ra
    \op \register, .Lslot(sp)
    .set .Lslot, .Lslot + WORD_BYTES
    .endr
.endm

.macro COPY_SPANS count, words:vararg
    .pushsection .rodata.harness_spans, "a"
    .balign 4 * WORD_BYTES
harness_spans:
    .dc.a \words
    .size harness_spans, . - harness_spans
    .popsection
    lla a0, harness_spans
    li a1, \count
    call harness_copy_spans
.endm

.macro SET_KEY function, offset, bytes
    LOAD_WORD a0, 0(sp)
    li a1, \bytes
    .if \offset
    li t0, \offset
    add a0, a0, t0
    .endif
    call \function
.endm

.macro END_REKEYED function
    EACH_SAVED LOAD_WORD
    addi sp, sp, FRAME_BYTES
    tail \function
END harness_rekeyed
.endm
