#include "kernel.h"

#ifndef IDLE_PER_BLOCK
#define IDLE_PER_BLOCK 0
#endif
#ifndef IDLE_PER_KEY
#define IDLE_PER_KEY 0
#endif
#ifndef ERROR
#define ERROR 0
#endif

#define IDLE(cycles) __asm__ volatile(".rept %0\nnop\n.endr" : : "i"(cycles))

static uint64_t mask;

void
kernel_set_encrypt_key(const uint8_t *key, size_t bytes)
{
    (void)bytes;
    mask = *(const uint64_t *)key + ERROR;
    IDLE(IDLE_PER_KEY);
#ifdef ENDLESS
    // Only the timed run comes back to the known answer's key. So this hangs
    // on the study's own engine, and not in the checks that come before.
    static uint64_t first, others;
    first = first ? first : mask;
    others += mask != first;
    while (others && mask == first) {
        IDLE(1);
    }
#endif
}

void
kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{
    for (size_t i = 0; i < blocks; i++) {
        ((uint64_t *)out)[i] = ((const uint64_t *)in)[i] ^ mask;
        IDLE(IDLE_PER_BLOCK);
    }
}

void
kernel_set_decrypt_key(const uint8_t *key, size_t bytes)
{
    kernel_set_encrypt_key(key, bytes);
}

void
kernel_decrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{
    kernel_encrypt(in, blocks, out);
}
