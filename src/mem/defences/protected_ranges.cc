#include "mem/defences/protected_ranges.hh"

#include <algorithm>

#include "base/chunk_generator.hh"
#include "base/logging.hh"
#include "mem/cache/cache_blk.hh"
#include "mem/page_table.hh"
#include "sim/process.hh"

namespace gem5
{

namespace partitioning_policy
{

void
ProtectedRanges::startup()
{
    if (!params().process) {
        physical = params().ranges;
        return;
    }
    EmulationPageTable &pages = *params().process->pTable;
    for (const AddrRange &range : params().ranges) {
        for (ChunkGenerator part(range.start(), range.size(),
                                 pages.pageSize());
             !part.done(); part.next()) {
            Addr start = 0;
            fatal_if(!pages.translate(part.addr(), start),
                     "%s: the program has no memory at %#x to protect.",
                     name(), part.addr());
            physical.push_back(RangeSize(start, part.size()));
        }
    }
}

uint64_t
ProtectedRanges::readPacketPartitionID(PacketPtr pkt) const
{
    const AddrRange line = pkt->getAddrRange();
    const auto meets = [&](const AddrRange &range) {
        return range.intersects(line);
    };
    return std::any_of(physical.begin(), physical.end(), meets) ? Protected
                                                                : Open;
}

void
WaySplit::filterByPartition(std::vector<ReplaceableEntry *> &entries,
                            uint64_t partition_id) const
{
    fatal_if(entries.size() < 2, "%s: a cache needs two ways to split them.",
             name());
    const auto half = (entries.end() - entries.begin()) / 2;
    if (partition_id == ProtectedRanges::Protected)
        entries.resize(half);
    else
        entries.erase(entries.begin(), entries.begin() + half);
}

void
LineLock::filterByPartition(std::vector<ReplaceableEntry *> &entries,
                            uint64_t partition_id) const
{
    const auto is_locked = [](const ReplaceableEntry *entry) {
        const auto *line = dynamic_cast<const CacheBlk *>(entry);
        fatal_if(!line, "LineLock needs the tags BaseSetAssoc.");
        return line->isValid() &&
               line->getPartitionId() == ProtectedRanges::Protected;
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), is_locked),
                  entries.end());
    fatal_if(entries.empty(),
             "%s: every way of a set is locked. Protect less, or use a "
             "larger cache.",
             name());
}

} // namespace partitioning_policy
} // namespace gem5
