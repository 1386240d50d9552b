// Word operations for the instruction semantics, at 32, 64 and 128 bits.

#ifndef __ARCH_RISCV_PAX_BITS_HH__
#define __ARCH_RISCV_PAX_BITS_HH__

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "paxsim needs a little-endian host");

namespace pax
{

__extension__ using Vector = unsigned __int128;

template <unsigned W>
using WordOf =
    std::conditional_t<W == 32, uint32_t,
                       std::conditional_t<W == 64, uint64_t, Vector>>;

template <typename Word>
constexpr unsigned bitsIn = 8 * sizeof(Word);

template <typename Word>
constexpr uint32_t
lane(Word word, unsigned g)
{
    return uint32_t(word >> 32 * g);
}

template <typename Word>
constexpr uint32_t
byte(Word word, unsigned i)
{
    return uint8_t(word >> 8 * i);
}

template <typename Word>
constexpr uint32_t
nibble(Word word, unsigned i)
{
    return uint32_t(word >> 4 * i) & 15;
}

template <typename Word>
constexpr Word
withByte(Word word, unsigned i, uint32_t value)
{
    return (word & ~(Word(0xff) << 8 * i)) | Word(value) << 8 * i;
}

template <typename Word>
constexpr Word
rotateRight(Word word, unsigned n)
{
    return word >> n % bitsIn<Word> | word << -n % bitsIn<Word>;
}

template <typename Term, size_t... I>
constexpr auto
xorTerms(Term term, std::index_sequence<I...>)
{
    return (term(unsigned(I)) ^ ...);
}

/** term(0) ^ ... ^ term(N - 1), unrolled whatever the optimisation level. */
template <unsigned N, typename Term>
constexpr auto
xorOf(Term term)
{
    return xorTerms(term, std::make_index_sequence<N>());
}

template <typename Word, typename Lane>
constexpr Word
fromLanes(Lane laneAt)
{
    return xorOf<sizeof(Word) / 4>(
        [&](unsigned g) { return Word(uint32_t(laneAt(g))) << 32 * g; });
}

template <typename Word, typename Byte>
constexpr Word
fromBytes(Byte byteAt)
{
    return xorOf<sizeof(Word)>(
        [&](unsigned i) { return Word(uint8_t(byteAt(i))) << 8 * i; });
}

inline uint64_t
reverseBits(uint64_t x)
{
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    x = (x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(x);
}

inline uint32_t
reverseBits(uint32_t x)
{
    return reverseBits(uint64_t(x)) >> 32;
}

inline Vector
reverseBits(Vector x)
{
    return Vector(reverseBits(uint64_t(x))) << 64 |
           reverseBits(uint64_t(x >> 64));
}

/** Moves bit i of the low half to bit 2i. */
inline uint64_t
spreadBits(uint64_t x)
{
    x &= 0xffffffff;
    x = (x | x << 16) & 0x0000ffff0000ffff;
    x = (x | x << 8) & 0x00ff00ff00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
    x = (x | x << 2) & 0x3333333333333333;
    return (x | x << 1) & 0x5555555555555555;
}

inline uint32_t
spreadBits(uint32_t x)
{
    return uint32_t(spreadBits(uint64_t(x)));
}

inline Vector
spreadBits(Vector x)
{
    return Vector(spreadBits(uint64_t(x) >> 32)) << 64 |
           spreadBits(uint64_t(x));
}

template <typename Word>
struct Product
{
    Word low, high;
};

/**
 * The carry-less product by integer multiplication. With only every fifth bit
 * of each operand kept, a column sums at most 13 ones, so its carries never
 * reach the next column that matters.
 */
template <typename Wide, typename Narrow>
inline Wide
multiplyWithoutCarries(Narrow a, Narrow b)
{
    constexpr uint64_t fifths = 0x1084210842108421;
    constexpr auto comb = Wide(Vector(fifths) << 65 | fifths);
    return xorOf<5>([&](unsigned column) {
        const Wide sums = xorOf<5>([&](unsigned i) {
            return Wide(a & Narrow(comb << i)) *
                   (b & Narrow(comb << (column + 5 - i) % 5));
        });
        return sums & comb << column;
    });
}

inline Product<uint32_t>
carrylessProduct(uint32_t a, uint32_t b)
{
    const auto product = multiplyWithoutCarries<uint64_t>(a, b);
    return {uint32_t(product), uint32_t(product >> 32)};
}

inline Product<uint64_t>
carrylessProduct(uint64_t a, uint64_t b)
{
    const auto product = multiplyWithoutCarries<Vector>(a, b);
    return {uint64_t(product), uint64_t(product >> 64)};
}

inline Product<Vector>
carrylessProduct(Vector a, Vector b)
{
    const auto multiply = multiplyWithoutCarries<Vector, uint64_t>;
    const Vector low = multiply(a, b);
    const Vector high = multiply(a >> 64, b >> 64);
    const Vector middle = multiply(a ^ a >> 64, b ^ b >> 64) ^ low ^ high;
    return {low ^ middle << 64, high ^ middle >> 64};
}

} // namespace pax

#endif // __ARCH_RISCV_PAX_BITS_HH__
