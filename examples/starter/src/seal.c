#include "seal.h"

enum
{
    RATE = 8,
    ROUNDS = 8
};

typedef union
{
    uint32_t words[4];
    uint8_t bytes[16];
} state_t;

static uint32_t
rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

static void
permute(state_t *state)
{
    uint32_t *w = state->words;
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        w[0] += w[1] ^ round;
        w[3] = rotate(w[3] ^ w[0], 11);
        w[2] += w[3];
        w[1] = rotate(w[1] ^ w[2], 5);
        w[0] = rotate(w[0], 17);
    }
}

static void
absorb(state_t *state, const uint8_t *data, size_t length)
{
    for (size_t i = 0; i < length; i++)
        state->bytes[i] ^= data[i];
    permute(state);
}

/* The state takes in the plain text, whichever way the data goes. */
static state_t
duplex(uint8_t *out, const uint8_t *key, const uint8_t *nonce,
       const uint8_t *in, size_t length, int opens)
{
    state_t state = {{(uint32_t)length}};
    absorb(&state, key, 16);
    absorb(&state, nonce, 8);
    for (size_t i = 0; i < length; i++) {
        const uint8_t given = in[i];
        out[i] = given ^ state.bytes[i % RATE];
        state.bytes[i % RATE] = opens ? given : out[i];
        if (i % RATE == RATE - 1)
            permute(&state);
    }
    absorb(&state, key, 16);
    return state;
}

void
toy_seal(uint8_t *sealed, uint8_t *tag, const uint8_t *key,
         const uint8_t *nonce, const uint8_t *text, size_t length)
{
    const state_t state = duplex(sealed, key, nonce, text, length, 0);
    for (int i = 0; i < 8; i++)
        tag[i] = state.bytes[i];
}

int
toy_open(uint8_t *text, const uint8_t *key, const uint8_t *nonce,
         const uint8_t *sealed, size_t length, const uint8_t *tag)
{
    const state_t state = duplex(text, key, nonce, sealed, length, 1);
    uint8_t difference = 0;
    for (int i = 0; i < 8; i++)
        difference |= tag[i] ^ state.bytes[i];
    return difference == 0;
}
