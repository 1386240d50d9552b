// Shared by gem5 and the model, so that a line falls in the same set on both.

#ifndef __MEM_DEFENCES_KEYED_HASH_HH__
#define __MEM_DEFENCES_KEYED_HASH_HH__

#include <cstdint>

namespace defences
{

/** Stands in for a cipher: it mixes well, with SplitMix64's constants. */
constexpr uint64_t
keyedHash(uint64_t line_number, uint64_t seed)
{
    uint64_t mixed = line_number + seed * 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

} // namespace defences

#endif // __MEM_DEFENCES_KEYED_HASH_HH__
