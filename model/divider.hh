// The divider of div.timing=operands. configs/pax/divider.py has the same
// rule.

#ifndef PAXSIM_MODEL_DIVIDER_HH
#define PAXSIM_MODEL_DIVIDER_HH

#include <algorithm>

#include "arithmetic.hh"

namespace model
{

/** All but the last of these are spent in the unit. */
constexpr unsigned LeastDivisionCycles = 3;
/** A division's work is a share of this: a multiple of both 31 and 63. */
constexpr unsigned LongestDivision = 31 * 63;

/** By how far the dividend's top bit lies above the divisor's. */
template <class Word>
uint64_t
divisionWork(uint32_t opcode, uint32_t funct3, Word dividend, Word divisor)
{
    const bool isWord = opcode & 8, isUnsigned = funct3 & 1;
    const auto topBit = [=](Word value) {
        if (isWord)
            value = isUnsigned ? Word{low(value)} : Word(extend(value));
        const Word size = isUnsigned || asSigned(value) >= 0 ? value : -value;
        return int(bitsOf<Word> - leadingZeros(Word(size >> 1)));
    };
    return std::max(topBit(dividend) - topBit(divisor), 0) *
           (LongestDivision / (bitsOf<Word> - 1));
}

} // namespace model

#endif
