#include "mem/scratchpad/ported_sram.hh"

#include <algorithm>

#include "base/cprintf.hh"
#include "base/logging.hh"

namespace gem5
{

namespace memory
{

PortedSram::PortedSram(const PortedSramParams &params)
    : AbstractMemory(params), latency(params.latency), ports(params.ports),
      banks(params.banks), sramStats(this)
{
    fatal_if(latency == 0, "%s: latency must be at least 1 cycle.", name());
    fatal_if(params.banks > sram::Banks::Most, "%s: banks must be at most %d.",
             name(), sram::Banks::Most);
    for (unsigned i = 0; i < params.port_cpu_side_connection_count; ++i) {
        cpuSide.push_back(std::make_unique<CpuSidePort>(
            csprintf("%s.cpu_side[%d]", name(), i), *this));
    }
}

void
PortedSram::init()
{
    AbstractMemory::init();
    for (const auto &port : cpuSide)
        port->sendRangeChange();
}

Port &
PortedSram::getPort(const std::string &if_name, PortID idx)
{
    if (if_name == "cpu_side")
        return *cpuSide.at(idx);
    return AbstractMemory::getPort(if_name, idx);
}

void
PortedSram::serve(PacketPtr pkt)
{
    sramStats.reads += pkt->isRead();
    sramStats.writes += pkt->isWrite();
    access(pkt);
}

Cycles
PortedSram::bookPort(PacketPtr pkt)
{
    if (ports == 0)
        return Cycles(0);
    uint64_t &free_slot = pkt->isRead() ? freeReadSlot : freeWriteSlot;
    const uint64_t slot = std::max(free_slot, curCycle() * ports);
    free_slot = slot + 1;
    const Cycles wait(slot / ports - curCycle());
    sramStats.portWaitCycles += wait;
    return wait;
}

Cycles
PortedSram::bookBanks(PacketPtr pkt, Cycles wait)
{
    if (!pkt->isRead() && !pkt->isWrite())
        return wait;
    const uint64_t asked = curCycle() + wait;
    const Cycles more(banks.book(pkt->getAddr(), pkt->getSize(), asked) -
                      asked);
    sramStats.bankWaitCycles += more;
    return wait + more;
}

PortedSram::CpuSidePort::CpuSidePort(const std::string &name, PortedSram &sram)
    : QueuedResponsePort(name, responses), sram(sram),
      responses(sram, *this, true)
{
}

Tick
PortedSram::CpuSidePort::recvAtomic(PacketPtr pkt)
{
    sram.serve(pkt);
    return sram.cyclesToTicks(sram.latency);
}

void
PortedSram::CpuSidePort::recvFunctional(PacketPtr pkt)
{
    sram.functionalAccess(pkt);
}

bool
PortedSram::CpuSidePort::recvTimingReq(PacketPtr pkt)
{
    const Cycles wait = sram.bookBanks(pkt, sram.bookPort(pkt));
    const Tick done = sram.clockEdge(wait + sram.latency);
    const bool needs_response = pkt->needsResponse();
    pkt->headerDelay = pkt->payloadDelay = 0;
    sram.serve(pkt);
    if (needs_response) {
        // The queue sends one packet a tick. Starting half a cycle early
        // gets the responses of all ports to the CPU by the same edge.
        schedTimingResp(pkt, done - sram.clockPeriod() / 2);
    } else {
        pendingDelete.reset(pkt);
    }
    return true;
}

AddrRangeList
PortedSram::CpuSidePort::getAddrRanges() const
{
    return {sram.getAddrRange()};
}

PortedSram::SramStats::SramStats(statistics::Group *parent)
    : statistics::Group(parent),
      ADD_STAT(reads, statistics::units::Count::get(), "Number of reads"),
      ADD_STAT(writes, statistics::units::Count::get(), "Number of writes"),
      ADD_STAT(portWaitCycles, statistics::units::Cycle::get(),
               "Cycles that accesses waited for a port, summed"),
      ADD_STAT(bankWaitCycles, statistics::units::Cycle::get(),
               "Cycles that accesses waited for a bank, summed")
{
}

} // namespace memory
} // namespace gem5
