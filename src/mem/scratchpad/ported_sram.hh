#ifndef __MEM_SCRATCHPAD_PORTED_SRAM_HH__
#define __MEM_SCRATCHPAD_PORTED_SRAM_HH__

#include <memory>
#include <string>
#include <vector>

#include "base/statistics.hh"
#include "mem/abstract_mem.hh"
#include "mem/qport.hh"
#include "mem/scratchpad/banks.hh"
#include "params/PortedSram.hh"

namespace gem5
{

namespace memory
{

/**
 * A pipelined memory with a fixed latency. Accesses beyond its ports, or to
 * a busy bank, wait inside it, so it never refuses a request. Cache
 * maintenance is answered and has no effect, which lets one program run with
 * and without caches.
 */
class PortedSram : public AbstractMemory
{
  public:
    PortedSram(const PortedSramParams &params);

    void init() override;
    Port &getPort(const std::string &if_name,
                  PortID idx = InvalidPortID) override;

  private:
    class CpuSidePort : public QueuedResponsePort
    {
      public:
        CpuSidePort(const std::string &name, PortedSram &sram);

      protected:
        Tick recvAtomic(PacketPtr pkt) override;
        void recvFunctional(PacketPtr pkt) override;
        bool recvTimingReq(PacketPtr pkt) override;
        AddrRangeList getAddrRanges() const override;

      private:
        PortedSram &sram;
        RespPacketQueue responses;
        /** A request with no response must outlive the call that sent it. */
        std::unique_ptr<Packet> pendingDelete;
    };

    /** Counts the packet and carries it out. */
    void serve(PacketPtr pkt);

    /** Books the first free port, and gives the cycles to wait for it. */
    Cycles bookPort(PacketPtr pkt);

    /** Books its banks, and adds their cycles to the `wait` for a port. */
    Cycles bookBanks(PacketPtr pkt, Cycles wait);

    const Cycles latency;
    const unsigned ports;
    sram::Banks banks;
    std::vector<std::unique_ptr<CpuSidePort>> cpuSide;

    /** The first free slot; cycle c has slots c * ports and up. */
    uint64_t freeReadSlot = 0;
    uint64_t freeWriteSlot = 0;

    struct SramStats : statistics::Group
    {
        SramStats(statistics::Group *parent);

        statistics::Scalar reads;
        statistics::Scalar writes;
        statistics::Scalar portWaitCycles;
        statistics::Scalar bankWaitCycles;
    } sramStats;
};

} // namespace memory
} // namespace gem5

#endif // __MEM_SCRATCHPAD_PORTED_SRAM_HH__
