#ifndef __CPU_MONITOR_PC_REPORTER_HH__
#define __CPU_MONITOR_PC_REPORTER_HH__

#include "base/types.hh"
#include "params/PcReporter.hh"
#include "sim/sim_object.hh"

namespace gem5
{

/**
 * gem5 aborts on a guest's wild access and names only the address, and its
 * ebreak raises SIGTRAP in silence. This object adds the guest's pc to both.
 */
class PcReporter : public SimObject
{
  public:
    PcReporter(const PcReporterParams &params);

    void startup() override;

    /** The address of the oldest instruction that has not committed. */
    Addr pc() const;

    /** The 64 bits at a physical address. It takes no simulated time. */
    uint64_t peek(Addr address) const;

  private:
    System *const system;
};

} // namespace gem5

#endif // __CPU_MONITOR_PC_REPORTER_HH__
