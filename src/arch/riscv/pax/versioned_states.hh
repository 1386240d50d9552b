// Units' state, which an out-of-order core may use on a wrong path.

#ifndef __ARCH_RISCV_PAX_VERSIONED_STATES_HH__
#define __ARCH_RISCV_PAX_VERSIONED_STATES_HH__

#include <cassert>
#include <deque>
#include <utility>
#include <vector>

#include "arch/riscv/pax/plugin_loader.hh"

namespace pax
{

/**
 * A version counts the changes so far, modulo 2^VersionBits. It travels in a
 * renamed register, so a squash restores it. Each change works on a copy of
 * its unit's state, which replaces the committed state when it commits.
 *
 * A version that is not in the log means the committed state, so the register
 * may start at any value.
 */
class VersionedStates
{
  public:
    using Version = uint64_t;
    static constexpr unsigned VersionBits = 20;

    explicit VersionedStates(const Plugin &plugin)
        : states(zeroedStates(plugin))
    {
    }

    StateBytes &
    committed(unsigned unit)
    {
        return states[unit];
    }

    const StateBytes &
    committed(unsigned unit) const
    {
        return states[unit];
    }

    StateBytes &
    at(Version version, unsigned unit)
    {
        for (size_t count = changesUpTo(version); count > 0; count--) {
            if (log[count - 1].unit == unit)
                return log[count - 1].bytes;
        }
        return states[unit];
    }

    /** The unit's state in the next version, for the caller to change. */
    StateBytes &
    beginChange(Version version, unsigned unit)
    {
        // Changes are chained, so any other successor was squashed.
        log.resize(changesUpTo(version));
        if (log.empty())
            base = version;
        log.push_back({unit, at(version, unit)});
        return log.back().bytes;
    }

    void
    commitOldestChange()
    {
        assert(!log.empty());
        states[log.front().unit] = std::move(log.front().bytes);
        log.pop_front();
        base++;
    }

  private:
    struct Change
    {
        unsigned unit;
        StateBytes bytes;
    };

    std::vector<StateBytes> states;
    /** The changes not yet committed, oldest first. */
    std::deque<Change> log;
    /** The version before the first of them. */
    Version base = 0;

    size_t
    changesUpTo(Version version) const
    {
        const size_t count = (version - base) % (Version{1} << VersionBits);
        return count <= log.size() ? count : 0;
    }
};

} // namespace pax

#endif // __ARCH_RISCV_PAX_VERSIONED_STATES_HH__
