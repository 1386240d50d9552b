#include "dev/ptlu/ptlu.hh"

#include <filesystem>
#include <fstream>

#include "base/logging.hh"
#include "base/trace.hh"
#include "debug/Ptlu.hh"

namespace gem5
{

namespace
{

constexpr size_t RowsInSet = std::tuple_size_v<pax::TableSet>;

unsigned
checkedSets(const PtluParams &params)
{
    if (params.sets < 1 || params.sets > pax::MaxSets)
        fatal("paxsim: %s.sets is %d; use 1 to %d", params.name, params.sets,
              pax::MaxSets);
    return params.sets;
}

} // namespace

Ptlu::Ptlu(const Params &params)
    : ThreadOwned(params), tables(checkedSets(params)), stats(this)
{
    if (!params.preload.empty())
        preload(params.preload, params.preload_tables);
}

void
Ptlu::preload(const std::string &path, unsigned rowWords)
{
    if (rowWords != 4 && rowWords != 8 && rowWords != 16)
        fatal("paxsim: %s.preload_tables is %d; give the words in a row of "
              "%s: 4, 8 or 16",
              name(), rowWords, path);

    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    std::ifstream file;
    if (!error)
        file.open(path, std::ios::binary);
    if (!file.is_open())
        fatal("paxsim: cannot read %s; check %s.preload", path, name());

    const size_t setBytes = RowsInSet * rowWords * sizeof(uint32_t);
    if (size == 0 || size % setBytes != 0 || size / setBytes > pax::MaxSets)
        fatal("paxsim: %s has %d bytes; give 1 to %d whole table sets of %d",
              path, size, pax::MaxSets, setBytes);

    std::vector<uint32_t> words(size / sizeof(uint32_t));
    if (!file.read(reinterpret_cast<char *>(words.data()), size))
        fatal("paxsim: cannot read %s; check %s.preload", path, name());
    fill(words, rowWords, path);
}

void
Ptlu::fill(const std::vector<uint32_t> &words, unsigned rowWords,
           const std::string &origin)
{
    const size_t filled = words.size() / rowWords / RowsInSet;
    if (filled > tables.size())
        fatal("paxsim: %s has %d table sets, but this machine has %d; set "
              "%s.sets to %d or more",
              origin, filled, tables.size(), name(), filled);
    DPRINTF(Ptlu, "Filling %d sets from %s\n", filled, origin);

    auto &sets = tables.at(pax::VersionedTables::Committed);
    for (size_t row = 0; row < filled * RowsInSet; row++)
        std::copy_n(&words[row * rowWords], rowWords,
                    sets[row / RowsInSet][row % RowsInSet].begin());
}

void
Ptlu::serialize(CheckpointOut &cp) const
{
    // Rolling back the squashed writes changes the object, so use a copy.
    pax::VersionedTables copy = tables;
    std::vector<uint32_t> words;
    for (const auto &set : copy.at(pax::VersionedTables::Committed)) {
        for (const pax::Row &row : set)
            words.insert(words.end(), row.begin(), row.end());
    }
    SERIALIZE_CONTAINER(words);
}

void
Ptlu::unserialize(CheckpointIn &cp)
{
    std::vector<uint32_t> words;
    UNSERIALIZE_CONTAINER(words);
    fill(words, pax::MaxTables, "the checkpoint");
}

Ptlu::PtluStats::PtluStats(statistics::Group *parent)
    : statistics::Group(parent),
      ADD_STAT(reads, statistics::units::Count::get(),
               "Committed table reads (ptr, ptrm, ptrd)"),
      ADD_STAT(writes, statistics::units::Count::get(),
               "Committed table writes (ptw, ptw1)"),
      ADD_STAT(rowLoads, statistics::units::Count::get(),
               "Committed row loads (pti)")
{
}

} // namespace gem5
