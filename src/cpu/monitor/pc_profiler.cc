#include "cpu/monitor/pc_profiler.hh"

#include <utility>

#include "cpu/base.hh"
#include "gem5_versions.hh"

namespace gem5
{

PcProfiler::PcProfiler(const Params &params)
    : SimObject(params), file(params.file)
{
}

void
PcProfiler::regProbeListeners()
{
    listener = listenToProbe<uint64_t>(
        params().cpu->getProbeManager(), "RetiredInstsPC",
        [this](const uint64_t &pc) { retire(pc); });
}

void
PcProfiler::resetStats()
{
    SimObject::resetStats();
    // gem5 itself resets the statistics before the program starts.
    recording = curTick() > 0;
    previousCommit = params().cpu->curCycle();
}

void
PcProfiler::preDumpStats()
{
    SimObject::preDumpStats();
    recording = false;
    for (const auto &[pc, cost] : std::exchange(costs, {}))
        file.write({pc, cost.count, cost.cycles});
    file.flush();
}

void
PcProfiler::retire(Addr pc)
{
    if (!recording)
        return;
    const uint64_t now = params().cpu->curCycle();
    Cost &cost = costs[pc];
    cost.count++;
    cost.cycles += now - std::exchange(previousCommit, now);
}

} // namespace gem5
