#ifndef __ARCH_RISCV_PAX_PAX_PLUGIN_HH__
#define __ARCH_RISCV_PAX_PAX_PLUGIN_HH__

#include "arch/riscv/pax/plugin.hh"
#include "arch/riscv/pax/thread_owned.hh"
#include "arch/riscv/pax/versioned_states.hh"
#include "params/PaxPlugin.hh"

namespace gem5
{

/** A user's instructions, and their units' state for one hardware thread. */
class PaxPlugin : public ThreadOwned
{
  public:
    explicit PaxPlugin(const PaxPluginParams &params);

    const pax::Plugin &table;
    pax::VersionedStates states;

    /** State goes by its unit's name. One that is not saved starts at zero. */
    void serialize(CheckpointOut &cp) const override;
    void unserialize(CheckpointIn &cp) override;
};

} // namespace gem5

#endif // __ARCH_RISCV_PAX_PAX_PLUGIN_HH__
