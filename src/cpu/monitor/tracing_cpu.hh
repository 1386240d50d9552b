#ifndef __CPU_MONITOR_TRACING_CPU_HH__
#define __CPU_MONITOR_TRACING_CPU_HH__

#include <memory>
#include <optional>
#include <vector>

#include "cpu/monitor/record_file.hh"
#include "cpu/simple/atomic.hh"
#include "params/TracingCPU.hh"

namespace gem5
{

/**
 * Writes each instruction's pc, its word, and the address that it accessed or
 * went on to. An InstTracer would do, but gem5.fast never calls one.
 */
class TracingCPU : public AtomicSimpleCPU
{
  public:
    explicit TracingCPU(const TracingCPUParams &params);

    void regProbeListeners() override;

    Fault readMem(Addr addr, uint8_t *data, unsigned size,
                  Request::Flags flags,
                  const std::vector<bool> &byteEnable) override;
    Fault writeMem(uint8_t *data, unsigned size, Addr addr,
                   Request::Flags flags, uint64_t *result,
                   const std::vector<bool> &byteEnable) override;
    Fault amoMem(Addr addr, uint8_t *data, unsigned size, Request::Flags flags,
                 AtomicOpFunctorPtr operation) override;

  private:
    void access(Addr address);
    void commit(const SimpleThread &thread, const StaticInst &inst);

    RecordFile file;
    std::shared_ptr<ProbeListener> listener;
    bool recording = false;
    /** The first address of the instruction in hand. */
    std::optional<Addr> accessed;
};

} // namespace gem5

#endif // __CPU_MONITOR_TRACING_CPU_HH__
