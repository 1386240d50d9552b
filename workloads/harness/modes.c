/* The optional functions of kernel.h, for kernels that do not give their own.
   CTR and CBC decryption make one ECB call for the whole message, so blocks
   overlap as they do in ECB. */
#include "kernel.h"

#define FALLBACK __attribute__((weak))

void
kernel_has_no_tables(void)
{
}

void kernel_load_encrypt_tables(void)
    __attribute__((weak, alias("kernel_has_no_tables")));
void kernel_load_decrypt_tables(void)
    __attribute__((weak, alias("kernel_has_no_tables")));

/* A kernel may leave out a direction. The host then refuses to call it. */
#pragma weak kernel_encrypt
#pragma weak kernel_decrypt

/* The reference for every output: ECB with one block a call. */
static void
singly(void (*crypt)(const uint8_t *, size_t, uint8_t *), const uint8_t *in,
       size_t blocks, uint8_t *out)
{
    _Alignas(64) uint8_t given[BLOCK_BYTES], result[BLOCK_BYTES];
    for (; blocks; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        __builtin_memcpy(given, in, BLOCK_BYTES);
        crypt(given, 1, result);
        __builtin_memcpy(out, result, BLOCK_BYTES);
    }
}

void
harness_encrypt_singly(const uint8_t *in, size_t blocks, uint8_t *out)
{
    singly(kernel_encrypt, in, blocks, out);
}

void
harness_decrypt_singly(const uint8_t *in, size_t blocks, uint8_t *out)
{
    singly(kernel_decrypt, in, blocks, out);
}

#if BLOCK_BYTES > 1

#if BLOCK_BYTES % WORD_BYTES == 0
typedef unsigned long piece;
#else
typedef uint8_t piece;
#endif
#define PIECES ((int)(BLOCK_BYTES / sizeof(piece)))
#define EACH_PIECE(i) _Pragma("GCC unroll 16") for (int i = 0; i < PIECES; i++)

/* A multiple of every kernel's blocks in flight. */
#define COUNTER_BLOCKS 96

FALLBACK void
kernel_cbc_encrypt(const uint8_t *in, size_t blocks, uint8_t *out, uint8_t *iv)
{
    static piece mixed[PIECES] __attribute__((aligned(64)));
    static piece chain[PIECES] __attribute__((aligned(64)));
    EACH_PIECE(i)
    chain[i] = ((piece *)iv)[i];
    for (; blocks; blocks--, in += BLOCK_BYTES, out += BLOCK_BYTES) {
        EACH_PIECE(i)
        mixed[i] = chain[i] ^ ((const piece *)in)[i];
        kernel_encrypt((const uint8_t *)mixed, 1, (uint8_t *)chain);
        EACH_PIECE(i)
        ((piece *)out)[i] = chain[i];
    }
    EACH_PIECE(i)
    ((piece *)iv)[i] = chain[i];
}

static inline void
xor_blocks(piece *restrict out, const piece *restrict in, size_t blocks)
{
    for (const piece *end = in + blocks * PIECES; in != end;
         in += PIECES, out += PIECES) {
        EACH_PIECE(i)
        out[i] ^= in[i];
    }
}

FALLBACK void
kernel_cbc_decrypt(const uint8_t *in, size_t blocks, uint8_t *out, uint8_t *iv)
{
    kernel_decrypt(in, blocks, out);
    xor_blocks((piece *)out, (const piece *)iv, 1);
    xor_blocks((piece *)out + PIECES, (const piece *)in, blocks - 1);
    EACH_PIECE(i)
    ((piece *)iv)[i] = ((const piece *)in)[(blocks - 1) * PIECES + i];
}

/* The counter stays in registers. Its last byte is the top of its last piece,
   and the rare carry out of that byte goes through memory. */
static inline void
write_counters(piece *restrict counters, size_t blocks, uint8_t *restrict iv)
{
    const piece one = (piece)1 << (8 * sizeof(piece) - 8);
    while (blocks) {
        const size_t before_carry = 256 - iv[BLOCK_BYTES - 1];
        const size_t run = blocks < before_carry ? blocks : before_carry;
        piece counter[PIECES];
        EACH_PIECE(i)
        counter[i] = ((piece *)iv)[i];
        for (const piece *end = counters + run * PIECES; counters != end;
             counters += PIECES) {
            EACH_PIECE(i)
            counters[i] = counter[i];
            counter[PIECES - 1] += one;
        }
        blocks -= run;
        iv[BLOCK_BYTES - 1] += run;
        if (run == before_carry)
            for (int i = BLOCK_BYTES - 2; i >= 0 && ++iv[i] == 0; i--) {
            }
    }
}

FALLBACK void
kernel_ctr(const uint8_t *in, size_t blocks, uint8_t *out, uint8_t *iv)
{
    static piece counters[COUNTER_BLOCKS * PIECES]
        __attribute__((aligned(64)));
    while (blocks) {
        const size_t run = blocks < COUNTER_BLOCKS ? blocks : COUNTER_BLOCKS;
        write_counters(counters, run, iv);
        kernel_encrypt((const uint8_t *)counters, run, out);
        xor_blocks((piece *)out, (const piece *)in, run);
        in += run * BLOCK_BYTES;
        out += run * BLOCK_BYTES;
        blocks -= run;
    }
}

#endif
