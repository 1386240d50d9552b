#ifndef PAXSIM_MODEL_STORE_SETS_HH
#define PAXSIM_MODEL_STORE_SETS_HH

#include <algorithm>
#include <array>
#include <cstdint>

namespace model
{

/**
 * Chrysos and Emer's predictor of memory dependences. A load that once ran
 * ahead of a store to its address joins that store's set, and from then on
 * every access of the set waits for the set's latest store.
 */
class StoreSets
{
  public:
    /** When the latest store of this access's set executes, or 0. */
    uint64_t
    waitUntil(uint64_t pc) const
    {
        return executes[setOf(pc)];
    }

    void
    storeExecutes(uint64_t pc, uint64_t cycle)
    {
        if (++stores > ClearPeriod)
            *this = {};
        if (setOf(pc) != NoSet)
            executes[setOf(pc)] = cycle;
    }

    void
    join(uint64_t storePc, uint64_t loadPc)
    {
        const uint16_t store = setOf(storePc), load = setOf(loadPc);
        uint16_t set = store == NoSet || load == NoSet ? std::max(store, load)
                                                       : std::min(store, load);
        if (set == NoSet)
            set = 1 + (loadPc ^ loadPc >> 10) % Size;
        for (const uint64_t pc : {loadPc, storePc})
            members[pc / 4 % Size] = {pc, set};
    }

  private:
    static constexpr unsigned Size = 1024, NoSet = 0, ClearPeriod = 250000;

    struct Member
    {
        uint64_t pc;
        uint16_t set;
    };

    uint16_t
    setOf(uint64_t pc) const
    {
        const Member &member = members[pc / 4 % Size];
        return member.pc == pc ? member.set : NoSet;
    }

    std::array<Member, Size> members{};
    std::array<uint64_t, Size + 1> executes{};
    unsigned stores = 0;
};

} // namespace model

#endif
