#ifndef __MEM_DEFENCES_PROTECTED_RANGES_HH__
#define __MEM_DEFENCES_PROTECTED_RANGES_HH__

#include <vector>

#include "base/addr_range.hh"
#include "mem/cache/tags/partitioning_policies/base_pp.hh"
#include "mem/cache/tags/partitioning_policies/partition_manager.hh"
#include "params/LineLock.hh"
#include "params/ProtectedRanges.hh"
#include "params/WaySplit.hh"

namespace gem5
{

namespace partitioning_policy
{

/** Tells a cache's policies which lines are protected, by their addresses. */
class ProtectedRanges : public PartitionManager
{
  public:
    PARAMS(ProtectedRanges);
    ProtectedRanges(const Params &params) : PartitionManager(params) {}

    static constexpr uint64_t Open = 0, Protected = 1;

    /** Translates the ranges, now that the program is loaded or restored. */
    void startup() override;

    uint64_t readPacketPartitionID(PacketPtr pkt) const override;

  private:
    std::vector<AddrRange> physical;
};

/** A policy that needs no count of the lines in each partition. */
class StatelessPolicy : public BasePartitioningPolicy
{
  public:
    using BasePartitioningPolicy::BasePartitioningPolicy;

    void
    notifyAcquire(uint64_t partition_id) override
    {
    }

    void
    notifyRelease(uint64_t partition_id) override
    {
    }
};

class WaySplit : public StatelessPolicy
{
  public:
    WaySplit(const WaySplitParams &params) : StatelessPolicy(params) {}

    void filterByPartition(std::vector<ReplaceableEntry *> &entries,
                           uint64_t partition_id) const override;
};

class LineLock : public StatelessPolicy
{
  public:
    LineLock(const LineLockParams &params) : StatelessPolicy(params) {}

    void filterByPartition(std::vector<ReplaceableEntry *> &entries,
                           uint64_t partition_id) const override;
};

} // namespace partitioning_policy
} // namespace gem5

#endif // __MEM_DEFENCES_PROTECTED_RANGES_HH__
