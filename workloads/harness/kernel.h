/* The interface between the harness and a cipher kernel, for C and assembly.
   A kernel keeps its state in static storage. Its functions are called in the
   order: load tables, set key, process data. Buffers are distinct and aligned
   to 64 bytes. BLOCK_BYTES is the cipher's block size. A kernel may leave out
   the functions of one direction. */
#ifndef PAXSIM_KERNEL_H
#define PAXSIM_KERNEL_H

#if __riscv_xlen == 64
#define WORD_BYTES 8
#define LOAD_WORD ld
#define STORE_WORD sd
#else
#define WORD_BYTES 4
#define LOAD_WORD lw
#define STORE_WORD sw
#endif

#ifdef __ASSEMBLER__
/* clang-format off */

/* Each function has its own section, so that code size counts only what is used. */
.macro FUNCTION name
    .section .text.\name, "ax"
    .balign 4
    .globl \name
    .type \name, @function
\name:
.endm

.macro END name
    .size \name, . - \name
.endm

/* The work breakdown counts the logic and shifts between these as a permutation. */
.macro PERMUTATION_EDGE
.Lpermutation\@:
    .pushsection .work.permutation, "o", @progbits, .Lpermutation\@
    .4byte .Lpermutation\@
    .popsection
.endm
#define PERMUTATION_BEGIN PERMUTATION_EDGE
#define PERMUTATION_END PERMUTATION_EDGE

/* clang-format on */
#else

#include <stddef.h>
#include <stdint.h>

/* Tables that ordinary loads index. They move to the scratchpad if there is
   one. */
#define TABLE __attribute__((section(".tables"), aligned(64)))
#define KEYED_TABLE __attribute__((section(".tables.keyed"), aligned(64)))

#define PERMUTATION_BEGIN                                                     \
    __asm__ volatile("1: .pushsection .work.permutation, \"o\", @progbits, "  \
                     "1b; .4byte 1b; .popsection" ::                          \
                         : "memory")
#define PERMUTATION_END PERMUTATION_BEGIN

/* Optional: loads the PTLU tables that do not depend on the key. */
void kernel_load_encrypt_tables(void);
void kernel_load_decrypt_tables(void);

void kernel_set_encrypt_key(const uint8_t *key, size_t bytes);
void kernel_set_decrypt_key(const uint8_t *key, size_t bytes);

/* ECB, over one block or more. A stream cipher's block is a byte. */
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out);
void kernel_decrypt(const uint8_t *in, size_t blocks, uint8_t *out);

/* Optional: modes.c builds these from ECB. Each leaves the next call's value
   in iv. CTR's counter is the whole block, big-endian. */
void kernel_cbc_encrypt(const uint8_t *in, size_t blocks, uint8_t *out,
                        uint8_t *iv);
void kernel_cbc_decrypt(const uint8_t *in, size_t blocks, uint8_t *out,
                        uint8_t *iv);
void kernel_ctr(const uint8_t *in, size_t blocks, uint8_t *out, uint8_t *iv);

#endif
#endif
