#ifndef PAXSIM_MODEL_CACHE_HH
#define PAXSIM_MODEL_CACHE_HH

#include <algorithm>
#include <array>
#include <vector>

#include "defence.hh"
#include "mshrs.hh"
#include "parameters.hh"
#include "stats.hh"

namespace model
{

/**
 * The tags of a write-back, write-allocate cache. A missing line takes its
 * place at once, marked with the cycle in which its data arrive.
 */
class Cache : public Counted
{
  public:
    struct Access
    {
        /** Physical. */
        uint64_t address;
        /** Of the instruction that loads or stores; 0 for a fetch. */
        uint64_t pc;
        bool write;
    };

    /** `level` names its parameters. Below it is `next`, or else memory. */
    Cache(const Parameters &machine, const std::string &level,
          std::string statName, Cache *next);

    /** Returns the cycle of the answer. */
    [[gnu::always_inline]] uint64_t
    access(Access access, uint64_t cycle)
    {
        accesses++;
        cycle = admit(cycle);
        Line *line = find(access.address);
        if (!line || line->arrival > cycle || line->prefetched)
            return slowAccess(line, {access.address, access.pc, access.write},
                              cycle);
        touch(*line);
        line->dirty |= access.write;
        return cycle + latency;
    }

    /** The first cycle from `cycle` on in which it takes an access. */
    uint64_t
    admit(uint64_t cycle) const
    {
        return mshrs.admit(cycle);
    }

    bool
    holds(uint64_t address)
    {
        return find(address);
    }

    /** Cleans the line, and may drop it. Returns whether it was dirty. */
    bool clean(uint64_t address, bool invalidate);

    /** Takes a line from the cache above, in `cycle` if its time matters. */
    void acceptEviction(uint64_t address, bool dirty, uint64_t cycle = 0);

    /** Holds one of the MSHRs, from `cycle` or later. Returns the end. */
    uint64_t occupyMshr(uint64_t cycle, uint64_t duration);

    void
    resetStats() override
    {
        accesses = misses = 0;
    }
    void dumpStats(StatsDump &dump) const override;

    const uint64_t latency;

  private:
    static constexpr uint64_t NoLine = ~uint64_t{0};

    struct Line
    {
        uint64_t number = NoLine;
        /** The lowest in a set is the victim; an empty line has 0. */
        uint64_t age = 0;
        uint64_t arrival = 0;
        /** The victim, which stays until the data arrive. */
        uint64_t displaced = NoLine;
        /** When the latest write-back from above is complete. */
        uint64_t written = 0;
        /** How long the miss that brought it took. */
        uint32_t missCycles = 0;
        bool dirty = false, prefetched = false;
    };

    struct Stream
    {
        uint64_t pc = 0, address = 0;
        int64_t stride = 0;
        unsigned confidence = 0;
    };

    Line *
    setOf(uint64_t number)
    {
        return &lines[(defence.index(number) & setMask) * ways];
    }

    [[gnu::always_inline]] Line *
    find(uint64_t address)
    {
        const uint64_t number = address >> lineBits;
        Line *set = setOf(number);
        for (Line *line = set; line != set + ways; line++) {
            if (line->number == number)
                return line;
        }
        return nullptr;
    }

    void
    touch(Line &line)
    {
        if (lru)
            line.age = ++clock;
    }

    uint64_t slowAccess(Line *line, const Access &access, uint64_t cycle);
    bool rescue(uint64_t address, uint64_t cycle);
    Line &fill(const Access &access, uint64_t cycle, Stretch &mshr);
    Line *oldestFor(uint64_t number, const Line *except = nullptr);
    Line &replace(uint64_t address, uint64_t cycle);
    bool handUp(uint64_t address, uint64_t asked, uint64_t &answer);
    void prefetchAfter(const Access &access, uint64_t cycle);
    int64_t learnStride(const Access &access);

    const std::string statName;
    Cache *const next;
    const uint64_t memoryLatency;
    const unsigned ways, lineBits;
    const bool lru, random, tagged, strided;
    const Defence defence;
    std::vector<Line> lines;
    const uint64_t setMask;
    Mshrs mshrs;
    std::array<Stream, 64> streams;
    uint64_t clock = 0, randomState = 1;
    uint64_t accesses = 0, misses = 0;
};

} // namespace model

#endif
