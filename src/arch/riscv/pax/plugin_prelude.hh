// What the generated source of a plug-in starts with.

#ifndef __ARCH_RISCV_PAX_PLUGIN_PRELUDE_HH__
#define __ARCH_RISCV_PAX_PLUGIN_PRELUDE_HH__

// The standard headers are for the semantics too.
#include <algorithm>
#include <cassert>
#include <cstring>
#include <type_traits>
#include <utility>

#include "arch/riscv/pax/aes.hh"
#include "arch/riscv/pax/crash_guard.hh"
#include "arch/riscv/pax/plugin.hh"
#include "arch/riscv/pax/tables.hh"

namespace pax
{

template <template <typename> class State>
constexpr bool
checkState()
{
    static_assert(std::is_trivial_v<State<uint32_t>> &&
                      std::is_trivial_v<State<uint64_t>>,
                  "state must be plain numbers and arrays, with no initial "
                  "values: it starts at zero");
    static_assert(sizeof(State<uint64_t>) <= 1 << 16,
                  "a unit may have 64 KiB of state at most");
    static_assert(alignof(State<uint64_t>) <= alignof(Vector),
                  "state may be aligned to 16 bytes at most");
    return true;
}

/**
 * For callers that have no 128-bit type. `values` holds the three sources in
 * 16 bytes each, and gets the two results in their place. Returns false if the
 * semantics crashed.
 */
inline bool
callOnBytes(const PluginEntry &entry, uint32_t xlen, uint32_t word,
            void *values, void *memory)
{
    Vector sources[3];
    std::memcpy(sources, values, sizeof sources);
    const auto call = [&](auto routine) {
        const auto results = callGuarded(routine, sources[0], sources[1],
                                         sources[2], word, memory);
        if (results) {
            const Vector widened[] = {results->first, results->second};
            std::memcpy(values, widened, sizeof widened);
        }
        return results.has_value();
    };
    return entry.vectorRoutine ? call(entry.vectorRoutine)
                               : call(entry.routines[xlen == 64]);
}

} // namespace pax

#endif // __ARCH_RISCV_PAX_PLUGIN_PRELUDE_HH__
