#include "siphash.h"

#include "pax.h"

#define INLINE static inline __attribute__((always_inline))

#ifdef USE_SIPROUND

#define START(v, k0, k1) pax_sip_init(k0, k1)
#define ROUND(v, before, after, last) pax_sip_round(before, after, last)

#else

#define ROL(word, bits) ((word) << (bits) | (word) >> (64 - (bits)))
#ifdef USE_ROLX
#define ROL_XOR(word, bits, which, other) pax_sip_rolx(word, other, which)
#else
#define ROL_XOR(word, bits, which, other) (ROL(word, bits) ^ (other))
#endif

#define START(v, k0, k1)                                                      \
    uint64_t v[4] = {k0 ^ 0x736f6d6570736575, k1 ^ 0x646f72616e646f6d,        \
                     k0 ^ 0x6c7967656e657261, k1 ^ 0x7465646279746573}

INLINE uint64_t
ROUND(uint64_t *v, uint64_t before, uint64_t after, int last)
{
    v[3] ^= before;
    v[2] ^= last ? 0xff : 0;
    v[0] += v[1];
    v[2] += v[3];
    v[1] = ROL_XOR(v[1], 13, 0, v[0]);
    v[3] = ROL_XOR(v[3], 16, 1, v[2]);
    v[0] = ROL(v[0], 32) + v[3];
    v[2] += v[1];
    v[3] = ROL_XOR(v[3], 21, 3, v[0]);
    v[1] = ROL_XOR(v[1], 17, 2, v[2]);
    v[2] = ROL(v[2], 32);
    v[0] ^= after;
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

#endif

uint64_t
siphash(const uint8_t *key, const uint8_t *message, size_t length)
{
    const uint64_t *k = (const uint64_t *)key;
    const uint64_t *word = (const uint64_t *)message;
    uint64_t tail = (uint64_t)length << 56;
    for (size_t i = 0; i < length % 8; i++)
        tail |= (uint64_t)message[length / 8 * 8 + i] << 8 * i;

    START(v, k[0], k[1]);
    for (const uint64_t *end = word + length / 8; word != end; word++) {
        ROUND(v, *word, 0, 0);
        ROUND(v, 0, *word, 0);
    }
    ROUND(v, tail, 0, 0);
    ROUND(v, 0, tail, 0);
    ROUND(v, 0, 0, 1);
    ROUND(v, 0, 0, 0);
    ROUND(v, 0, 0, 0);
    return ROUND(v, 0, 0, 0);
}
