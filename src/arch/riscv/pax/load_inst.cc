#include "arch/riscv/pax/static_inst.hh"

#include "base/intmath.hh"
#include "cpu/simple/exec_context.hh"

namespace gem5::RiscvISA
{

namespace
{

/** The Timing CPU aborts on an access that it would have to split twice. */
bool
tooWideForCpu(ExecContext *xc, Addr address, unsigned size)
{
    const auto *simple = dynamic_cast<SimpleExecContext *>(xc);
    if (!simple)
        return false;
    const Addr line = simple->cpu->cacheLineSize();
    return address % line + size > 2 * line;
}

} // namespace

PaxLoadInst::PaxLoadInst(const Decoded &decoded)
    : PaxInst(decoded), everyByte(inst.loadBytes, true),
      // The RISC-V MMU takes the logarithm of the natural alignment.
      alignment(floorLog2(inst.changesTables() ? sizeof(uint32_t)
                                               : size_t(inst.loadBytes)))
{
    flags[IsLoad] = true;
}

Fault
PaxLoadInst::execute(ExecContext *xc, trace::InstRecord *traceData) const
{
    uint8_t bytes[sizeof(pax::Row)];
    const auto address = compute(xc, source(xc, 0), nullptr);
    if (!address)
        return crashed(xc);
    const Fault fault = xc->readMem(address->first, bytes, inst.loadBytes,
                                    alignment, everyByte);
    if (fault == NoFault)
        finish(xc, traceData, bytes);
    return fault;
}

Fault
PaxLoadInst::initiateAcc(ExecContext *xc, trace::InstRecord *) const
{
    const auto results = compute(xc, source(xc, 0), nullptr);
    if (!results)
        return crashed(xc);
    const Addr address = results->first;
    if (inst.changesTables() && tooWideForCpu(xc, address, inst.loadBytes))
        return refuse(machInst,
                      "the row spans three cache lines, and the Timing CPU "
                      "loads two at most; align it or use longer lines");
    return xc->initiateMemRead(address, inst.loadBytes, alignment, everyByte);
}

Fault
PaxLoadInst::completeAcc(Packet *packet, ExecContext *xc,
                         trace::InstRecord *traceData) const
{
    finish(xc, traceData, packet->getConstPtr<uint8_t>());
    return NoFault;
}

void
PaxLoadInst::finish(ExecContext *xc, trace::InstRecord *traceData,
                    const uint8_t *bytes) const
{
    if (inst.changesTables()) {
        const uint64_t first = source(xc, 0);
        pax::loadRow(inst, first, bytes, *openTables(xc, first));
    } else {
        uint64_t raw = 0;
        std::memcpy(&raw, bytes, inst.loadBytes);
        setResult(xc, traceData, pax::extendLoad(inst, raw));
    }
    decoder.executed(xc, inst);
}

} // namespace gem5::RiscvISA
