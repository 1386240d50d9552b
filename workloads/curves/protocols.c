/* The operations that the harness calls. Each takes its operands as
 * consecutive elements and writes a status, then its results.
 * paxsim/curves/operations.py describes the same layouts. */
#include <stdint.h>

#include "point.h"
#include "scalar.h"

enum status
{
    ACCEPTED,
    OFF_CURVE,
    OUT_OF_RANGE,
    DEGENERATE, /* infinity or 0, where the protocol allows neither */
    REJECTED,   /* a signature or a public key that is well formed but wrong */
};

typedef struct
{
    element r, s;
} signature;

static bool
is_in_group(const point *p)
{
    return point_is_on_curve(p) || point_is_infinity(p);
}

static enum status
multiply(point *product, const element *k, const point *p)
{
    if (!is_in_group(p))
        return OFF_CURVE;
    point_multiply(product, k, p);
    return ACCEPTED;
}

static enum status
validate(const point *public_key)
{
    static const element order = ORDER;
    point product;
    if (!point_is_on_curve(public_key))
        return OFF_CURVE;
    point_multiply(&product, &order, public_key);
    return point_is_infinity(&product) ? ACCEPTED : REJECTED;
}

static enum status
agree(element *secret, const element *private_key, const point *peer)
{
    point product;
    if (!point_is_on_curve(peer))
        return OFF_CURVE;
    point_multiply(&product, private_key, peer);
    *secret = product.x;
    return DEGENERATE & infinity_mask(&product);
}

static enum status
sign(signature *result, const element *private_key, const element *digest,
     const element *nonce)
{
    if (!scalar_is_in_range(private_key) || !scalar_is_in_range(nonce))
        return OUT_OF_RANGE;
    point commitment;
    element sum, reduced;
    point_multiply(&commitment, nonce, &generator);
    scalar_reduce(&result->r, &commitment.x);
    scalar_reduce(&reduced, digest);
    scalar_mul(&sum, &result->r, private_key);
    scalar_add(&sum, &sum, &reduced);
    scalar_divide(&result->s, &sum, nonce);
    return zero_mask(&result->r) | zero_mask(&result->s) ? DEGENERATE
                                                         : ACCEPTED;
}

static enum status
verify(const point *public_key, const element *digest, const signature *claim)
{
    static const element one = {{1}};
    if (!point_is_on_curve(public_key))
        return OFF_CURVE;
    if (!scalar_is_in_range(&claim->r) || !scalar_is_in_range(&claim->s))
        return OUT_OF_RANGE;
    element inverse, factor;
    point sum, addend;
    scalar_divide(&inverse, &one, &claim->s);
    scalar_mul(&factor, digest, &inverse);
    point_multiply(&sum, &factor, &generator);
    scalar_mul(&factor, &claim->r, &inverse);
    point_multiply(&addend, &factor, public_key);
    point_add(&sum, &sum, &addend);
    scalar_reduce(&factor, &sum.x); /* 0 at infinity, which r is not */
    return equal(&factor, &claim->r) ? ACCEPTED : REJECTED;
}

static enum status
encrypt(point ciphertext[2], const point *public_key, const point *message,
        const element *nonce)
{
    if (!point_is_on_curve(public_key) || !is_in_group(message))
        return OFF_CURVE;
    point_multiply(&ciphertext[0], nonce, &generator);
    point_multiply(&ciphertext[1], nonce, public_key);
    point_add(&ciphertext[1], &ciphertext[1], message);
    return ACCEPTED;
}

static enum status
decrypt(point *message, const element *private_key, const point ciphertext[2])
{
    if (!is_in_group(&ciphertext[0]) || !is_in_group(&ciphertext[1]))
        return OFF_CURVE;
    point_multiply(message, private_key, &ciphertext[0]);
    field_add(&message->y, &message->y, &message->x); /* negates it */
    point_add(message, message, &ciphertext[1]);
    return ACCEPTED;
}

/* Ephemeral ECDH, in which the server signs with a key the client trusts. */
static enum status
exchange_keys(point *own, element *secret, const element *ephemeral,
              const point *peer)
{
    point_multiply(own, ephemeral, &generator);
    return agree(secret, ephemeral, peer);
}

#define IN(type, slot) ((const type *)&in[slot])
#define OUT(type, slot) ((type *)&out[1 + (slot)])
#define OPERATION(name, status)                                               \
    void curve_##name(const element *in, size_t count, element *out)          \
    {                                                                         \
        (void)count;                                                          \
        point_multiply_cycles = 0;                                            \
        out[0] = (element){{status}};                                         \
    }

OPERATION(mul, multiply(OUT(point, 0), &in[0], IN(point, 1)))
OPERATION(validate, validate(IN(point, 0)))
OPERATION(ecdh, agree(OUT(element, 0), &in[0], IN(point, 1)))
OPERATION(sign, sign(OUT(signature, 0), &in[0], &in[1], &in[2]))
OPERATION(verify, verify(IN(point, 0), &in[2], IN(signature, 3)))
OPERATION(elgamal_encrypt,
          encrypt(OUT(point, 0), IN(point, 0), IN(point, 2), &in[4]))
OPERATION(elgamal_decrypt, decrypt(OUT(point, 0), &in[0], IN(point, 1)))
OPERATION(handshake_client,
          verify(IN(point, 3), &in[5], IN(signature, 6))
              ?: exchange_keys(OUT(point, 1), OUT(element, 0), &in[0],
                               IN(point, 1)))
OPERATION(handshake_server,
          sign(OUT(signature, 3), &in[3], &in[4], &in[5])
              ?: exchange_keys(OUT(point, 1), OUT(element, 0), &in[0],
                               IN(point, 1)))

/* The cycles that the last operation spent in point multiplication. */
void
curve_point_multiply_cycles(const element *in, size_t count, uint32_t *out)
{
    (void)in;
    (void)count;
    *out = point_multiply_cycles;
}

/* Field operations are short, so they are timed over `count` calls, each on
 * the next `width` elements. The last result stays. */
#define REPEATED(name, width, ...)                                            \
    void curve_##name(const element *in, size_t count, element *out)          \
    {                                                                         \
        const element *const end = in + width * count;                        \
        out[0] = (element){{ACCEPTED}};                                       \
        do                                                                    \
            name(&out[1], __VA_ARGS__);                                       \
        while ((in += width) != end);                                         \
    }

REPEATED(field_add, 2, &in[0], &in[1])
REPEATED(field_mul, 2, &in[0], &in[1])
REPEATED(field_mul_unreduced, 2, &in[0], &in[1])
REPEATED(field_square, 1, in)
REPEATED(field_square_unreduced, 1, in)
REPEATED(field_reduce, 2, in)
REPEATED(field_invert, 1, in)
