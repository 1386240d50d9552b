/* Fills the scratchpad as ptlu_load.S fills the PTLU: unrolled, in order and with no prefetch.
   paxsim/guest/scratchpad.py is its other half.

   harness_copy_spans(spans, count) takes one span or more. Each is four words: where to read,
   where to write, where the whole passes stop reading, and where the last word does. */
#include "kernel.h"

#define PASS_BYTES 256
#define BATCH t0, t1, t2, t3, t4, t5, t6, a6
#define BATCH_BYTES (8 * WORD_BYTES)

#define spans a0
#define count a1
#define from a2
#define to a3
#define passes_end a4
#define end a5

.macro MOVE_BATCH op, base, offset
    .set .Lword, \offset
    .irp register, BATCH
    \op \register, .Lword(\base)
    .set .Lword, .Lword + WORD_BYTES
    .endr
.endm

FUNCTION harness_copy_spans
1:  LOAD_WORD from, 0(spans)
    LOAD_WORD passes_end, 2 * WORD_BYTES(spans)
    LOAD_WORD to, WORD_BYTES(spans)
    LOAD_WORD end, 3 * WORD_BYTES(spans)
    beq from, passes_end, 3f
2:  .set .Lbatch, 0
    .rept PASS_BYTES / BATCH_BYTES
    MOVE_BATCH LOAD_WORD, from, .Lbatch
    MOVE_BATCH STORE_WORD, to, .Lbatch
    .set .Lbatch, .Lbatch + BATCH_BYTES
    .endr
    addi from, from, PASS_BYTES
    addi to, to, PASS_BYTES
    bne from, passes_end, 2b
3:  beq from, end, 5f
4:  LOAD_WORD t0, 0(from)
    addi from, from, WORD_BYTES
    addi to, to, WORD_BYTES
    STORE_WORD t0, -WORD_BYTES(to)
    bne from, end, 4b
5:  addi count, count, -1
    addi spans, spans, 4 * WORD_BYTES
    bnez count, 1b
    ret
END harness_copy_spans
