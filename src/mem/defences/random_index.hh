#ifndef __MEM_DEFENCES_RANDOM_INDEX_HH__
#define __MEM_DEFENCES_RANDOM_INDEX_HH__

#include "gem5_versions.hh"
#include "mem/defences/keyed_hash.hh"
#include "params/RandomIndex.hh"

namespace gem5
{

/** The set says nothing of the address, so a tag holds the whole of it. */
class RandomIndex : public SetIndexing
{
  public:
    RandomIndex(const RandomIndexParams &params)
        : SetIndexing(params), seed(params.seed)
    {
    }

    Addr
    extractTag(Addr address) const override
    {
        return address >> setShift;
    }

    Addr
    regenerateAddr(IndexingKey tag,
                   const ReplaceableEntry *entry) const override
    {
        return addressIn(tag) << setShift;
    }

  protected:
    uint32_t
    extractSet(IndexingKey key) const override
    {
        return defences::keyedHash(addressIn(key) >> setShift, seed) & setMask;
    }

  private:
    const uint64_t seed;
};

} // namespace gem5

#endif // __MEM_DEFENCES_RANDOM_INDEX_HH__
