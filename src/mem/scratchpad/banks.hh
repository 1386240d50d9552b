// Shared by gem5 and the model.

#ifndef __MEM_SCRATCHPAD_BANKS_HH__
#define __MEM_SCRATCHPAD_BANKS_HH__

#include <algorithm>
#include <array>
#include <cstdint>

namespace sram
{

/** Consecutive words lie in consecutive banks. Each serves one a cycle. */
class Banks
{
  public:
    static constexpr uint64_t WordBytes = 4, Most = 64;

    /** With a count of 0, nothing ever waits. */
    explicit Banks(uint64_t count) : count(count) {}

    /** Returns the cycle, from `cycle` on, in which its last word is served.
     */
    uint64_t
    book(uint64_t address, uint64_t bytes, uint64_t cycle)
    {
        uint64_t served = cycle;
        for (uint64_t word = address / WordBytes;
             count != 0 && word * WordBytes < address + bytes; word++)
            served = std::max(served, bookBank(word % count, cycle));
        return served;
    }

  private:
    struct Use
    {
        uint64_t cycle, busyBanks;
    };

    uint64_t
    bookBank(uint64_t bank, uint64_t cycle)
    {
        const uint64_t bit = uint64_t{1} << bank;
        for (;; cycle++) {
            Use &use = uses[cycle % uses.size()];
            const uint64_t busy = use.cycle == cycle ? use.busyBanks : 0;
            use = {cycle, busy | bit};
            if (!(busy & bit))
                return cycle;
        }
    }

    const uint64_t count;
    /** More cycles than the longest queues of loads and stores can book. */
    std::array<Use, 8192> uses{};
};

} // namespace sram

#endif // __MEM_SCRATCHPAD_BANKS_HH__
