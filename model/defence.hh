#ifndef PAXSIM_MODEL_DEFENCE_HH
#define PAXSIM_MODEL_DEFENCE_HH

#include <algorithm>
#include <sstream>
#include <vector>

#include "mem/defences/keyed_hash.hh"
#include "parameters.hh"

namespace model
{

/** Where a defended cache may put a line. Lines go by their numbers. */
class Defence
{
  public:
    Defence(const Parameters &machine, const std::string &level,
            unsigned lineBits)
        : kind(level == "l1i" ? "none" : machine.text(level + ".defence")),
          splits(kind == "partition"), locks(kind == "lock"),
          hashes(kind == "random-index"), seed(machine.number("cache.seed")),
          linesOfRam(RamBytes >> lineBits)
    {
        std::istringstream edges(machine.text("tables"));
        for (uint64_t start = 0, end = 0; edges >> start >> end;)
            tables.push_back({start >> lineBits, (end - 1) >> lineBits});
    }

    /** Its low bits are the line's set. */
    [[gnu::always_inline]] uint64_t
    index(uint64_t line) const
    {
        return hashes ? defences::keyedHash(line % linesOfRam, seed) : line;
    }

    /** Whether `line` may take the place of `resident`, in that way. */
    bool
    allows(uint64_t line, uint64_t resident, unsigned way, unsigned ways) const
    {
        if (splits)
            return protects(line) == (way < ways / 2);
        return !locks || !protects(resident);
    }

  private:
    /** The gaps in a program's image are this long, and gem5 closes them. */
    static constexpr uint64_t RamBytes = 256 << 20;

    struct Span
    {
        uint64_t first, last;
    };

    bool
    protects(uint64_t line) const
    {
        return std::any_of(tables.begin(), tables.end(), [=](Span span) {
            return span.first <= line && line <= span.last;
        });
    }

    const std::string kind;
    const bool splits, locks, hashes;
    const uint64_t seed, linesOfRam;
    std::vector<Span> tables;
};

} // namespace model

#endif
