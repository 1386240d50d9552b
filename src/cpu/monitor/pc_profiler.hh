#ifndef __CPU_MONITOR_PC_PROFILER_HH__
#define __CPU_MONITOR_PC_PROFILER_HH__

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "cpu/monitor/record_file.hh"
#include "params/PcProfiler.hh"
#include "sim/probe/probe.hh"
#include "sim/sim_object.hh"

namespace gem5
{

/**
 * Charges each instruction the cycles from the previous commit to its own. At
 * each dump it writes a record for each pc: the pc, its executions and cycles.
 */
class PcProfiler : public SimObject
{
  public:
    PARAMS(PcProfiler);
    explicit PcProfiler(const Params &params);

    void regProbeListeners() override;
    void resetStats() override;
    void preDumpStats() override;

  private:
    struct Cost
    {
        uint64_t count = 0, cycles = 0;
    };

    void retire(Addr pc);

    RecordFile file;
    std::shared_ptr<ProbeListener> listener;
    std::unordered_map<Addr, Cost> costs;
    bool recording = false;
    uint64_t previousCommit = 0;
};

} // namespace gem5

#endif // __CPU_MONITOR_PC_PROFILER_HH__
