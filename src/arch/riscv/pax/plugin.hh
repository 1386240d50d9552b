// The interface of a plug-in: a shared object, compiled from a user's
// instruction files, that both engines load. It exports two C symbols:
//
//   pax_plugin       a Plugin
//   pax_plugin_call  runs one instruction; see callOnBytes in
//   plugin_prelude.hh

#ifndef __ARCH_RISCV_PAX_PLUGIN_HH__
#define __ARCH_RISCV_PAX_PLUGIN_HH__

#include <array>
#include <cstdint>

#include "arch/riscv/pax/bits.hh"
#include "arch/riscv/pax/definition.hh"

namespace pax
{

/** Raise it with any change to this file or to definition.hh. */
constexpr uint32_t PluginVersion = 1;

/**
 * Takes the values of the sources, the instruction word, and the table set or
 * the unit's state. On RV32 the values are zero-extended.
 */
template <typename Register>
using Routine = Results<Register> (*)(Register, Register, Register, uint32_t,
                                      void *);

enum class StateUse : uint8_t
{
    None,
    Reads,
    Changes, // and reads
};

struct PluginEntry
{
    Definition definition;
    /** The file and line. */
    const char *origin;
    /** On the integer registers of RV32 and of RV64. */
    std::array<Routine<uint64_t>, 2> routines;
    Routine<Vector> vectorRoutine;
    StateUse stateUse;
    /** Indexes Plugin::states. */
    uint32_t state;
};

/** What one unit keeps: plain bytes, aligned as a Vector, at first zero. */
struct PluginState
{
    const char *unit;
    /** A digest of the members' declarations. */
    const char *layout;
    /** On RV32 and on RV64. */
    std::array<uint32_t, 2> bytes;
};

struct Plugin
{
    uint32_t version;
    uint32_t numEntries;
    const PluginEntry *entries;
    uint32_t numStates;
    const PluginState *states;
};

} // namespace pax

#endif // __ARCH_RISCV_PAX_PLUGIN_HH__
