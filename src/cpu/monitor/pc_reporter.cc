#include "cpu/monitor/pc_reporter.hh"

#include <csignal>
#include <iostream>

#include "base/cprintf.hh"
#include "base/logging.hh"
#include "cpu/thread_context.hh"
#include "sim/system.hh"

namespace gem5
{

namespace
{

const PcReporter *reporter = nullptr;
struct sigaction earlierActions[NSIG];

void
reportAndPassOn(int signal)
{
    sigaction(signal, &earlierActions[signal], nullptr);
    ccprintf(std::cerr, "Guest stopped at pc %#x\n", reporter->pc());
    std::raise(signal);
}

} // anonymous namespace

PcReporter::PcReporter(const PcReporterParams &params)
    : SimObject(params), system(params.system)
{
}

void
PcReporter::startup()
{
    fatal_if(reporter, "A simulation can have only one PcReporter.");
    reporter = this;
    struct sigaction action = {};
    action.sa_handler = reportAndPassOn;
    action.sa_flags = SA_NODEFER;
    for (int signal : {SIGABRT, SIGTRAP})
        sigaction(signal, &action, &earlierActions[signal]);
}

Addr
PcReporter::pc() const
{
    return system->threads[0]->pcState().instAddr();
}

uint64_t
PcReporter::peek(Addr address) const
{
    return system->physProxy.read<uint64_t>(address, ByteOrder::little);
}

} // namespace gem5
