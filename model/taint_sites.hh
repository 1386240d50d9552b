#ifndef PAXSIM_MODEL_TAINT_SITES_HH
#define PAXSIM_MODEL_TAINT_SITES_HH

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "inst.hh"

namespace model
{

/** The instructions that a secret has reached, and the calls that led there.
 */
class TaintSites
{
  public:
    /** Both ends belong to it. */
    struct Range
    {
        uint64_t low, high;
    };

    void
    declassify(uint64_t entry)
    {
        publicFunctions.insert(entry);
    }

    /** They count from 0. Between two it is -1. */
    int
    phase() const
    {
        return inPhase ? latestPhase : -1;
    }

    void
    startPhase()
    {
        latestPhase++;
        inPhase = true;
        calls.clear();
    }

    void
    endPhase()
    {
        inPhase = false;
    }

    /**
     * Follows calls and returns. If a declassified function has just returned,
     * it gives a bit for each integer register that the function wrote.
     */
    uint32_t arriveAt(const Inst &inst);

    void
    wrote(uint8_t number)
    {
        written |= uint32_t{1} << number;
    }

    /** `possible` are the addresses that other secrets could give. */
    void note(const Inst &inst, const char *kind, Range seen = {},
              Range possible = {});

    /**
     * A line a site: its kind, phase, whether it is in a declassified
     * function, pc and word; both ranges; and the pc of each call, innermost
     * first.
     */
    void save(const std::string &path) const;

  private:
    struct Call
    {
        uint64_t pc, returnAddress;
    };

    struct Site
    {
        const char *kind;
        uint32_t word;
        Range seen, possible;
        /** Those of its first visit. */
        std::vector<Call> calls;
    };

    std::set<uint64_t> publicFunctions;
    int latestPhase = -1;
    bool inPhase = false;
    const Inst *previous = nullptr;
    std::vector<Call> calls;
    /** How many calls were open when a declassified function began. */
    std::optional<size_t> publicDepth;
    uint32_t written = 0;
    std::map<std::tuple<int, bool, uint64_t>, Site> sites;
};

} // namespace model

#endif
