#include "cpu/monitor/tracing_cpu.hh"

#include <utility>

#include "arch/riscv/insts/static_inst.hh"
#include "arch/riscv/pcstate.hh"
#include "gem5_versions.hh"

namespace gem5
{

namespace
{

// The m5 operations, as instruction words.
constexpr uint32_t ResetStats = 0x8000007b;
constexpr uint32_t DumpStats = 0x8200007b;
constexpr uint32_t DumpResetStats = 0x8400007b;

} // anonymous namespace

TracingCPU::TracingCPU(const TracingCPUParams &params)
    : AtomicSimpleCPU(params), file(params.file)
{
}

void
TracingCPU::regProbeListeners()
{
    AtomicSimpleCPU::regProbeListeners();
    using Committed = std::pair<SimpleThread *, const StaticInstPtr>;
    listener = listenToProbe<Committed>(
        getProbeManager(), "Commit",
        [this](const Committed &done) { commit(*done.first, *done.second); });
}

Fault
TracingCPU::readMem(Addr addr, uint8_t *data, unsigned size,
                    Request::Flags flags, const std::vector<bool> &byteEnable)
{
    access(addr);
    return AtomicSimpleCPU::readMem(addr, data, size, flags, byteEnable);
}

Fault
TracingCPU::writeMem(uint8_t *data, unsigned size, Addr addr,
                     Request::Flags flags, uint64_t *result,
                     const std::vector<bool> &byteEnable)
{
    access(addr);
    return AtomicSimpleCPU::writeMem(data, size, addr, flags, result,
                                     byteEnable);
}

Fault
TracingCPU::amoMem(Addr addr, uint8_t *data, unsigned size,
                   Request::Flags flags, AtomicOpFunctorPtr operation)
{
    access(addr);
    return AtomicSimpleCPU::amoMem(addr, data, size, flags,
                                   std::move(operation));
}

void
TracingCPU::access(Addr address)
{
    accessed = accessed.value_or(address);
}

void
TracingCPU::commit(const SimpleThread &thread, const StaticInst &inst)
{
    if (inst.isMicroop() && !inst.isLastMicroop())
        return;
    const auto &state = thread.pcState().as<RiscvISA::PCState>();
    const auto &whole = static_cast<const RiscvISA::RiscvStaticInst &>(
        curMacroStaticInst ? *curMacroStaticInst : inst);
    const uint32_t word =
        uint64_t(whole.machInst) & (state.compressed() ? 0xffff : ~0U);
    const Addr address = inst.isControl() ? state.npc() : accessed.value_or(0);
    accessed.reset();

    if (recording)
        file.write({state.pc(), word, address});
    if (word == ResetStats || word == DumpStats || word == DumpResetStats)
        recording = word != DumpStats;
}

} // namespace gem5
