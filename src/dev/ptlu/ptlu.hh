#ifndef __DEV_PTLU_PTLU_HH__
#define __DEV_PTLU_PTLU_HH__

#include <string>

#include "arch/riscv/pax/definition.hh"
#include "arch/riscv/pax/thread_owned.hh"
#include "base/statistics.hh"
#include "dev/ptlu/versioned_tables.hh"
#include "params/Ptlu.hh"

namespace gem5
{

/**
 * The lookup tables of one hardware thread. It holds state and counters; the
 * time of an access is that of the CPU's functional unit.
 */
class Ptlu : public ThreadOwned
{
  public:
    PARAMS(Ptlu);
    explicit Ptlu(const Params &params);

    pax::VersionedTables tables;

    /** Counts an instruction that has committed. */
    void
    count(pax::Kind kind)
    {
        if (kind == pax::Kind::TableRead)
            ++stats.reads;
        else if (kind == pax::Kind::TableWrite)
            ++stats.writes;
        else
            ++stats.rowLoads;
    }

    void serialize(CheckpointOut &cp) const override;
    void unserialize(CheckpointIn &cp) override;

  private:
    struct PtluStats : public statistics::Group
    {
        explicit PtluStats(statistics::Group *parent);

        statistics::Scalar reads;
        statistics::Scalar writes;
        statistics::Scalar rowLoads;
    } stats;

    void preload(const std::string &path, unsigned rowWords);

    /** Fills the first sets from whole sets of rows of `rowWords` words. */
    void fill(const std::vector<uint32_t> &words, unsigned rowWords,
              const std::string &origin);
};

} // namespace gem5

#endif // __DEV_PTLU_PTLU_HH__
