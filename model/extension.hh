#ifndef PAXSIM_MODEL_EXTENSION_HH
#define PAXSIM_MODEL_EXTENSION_HH

#include <array>
#include <memory>

#include "arch/riscv/pax/crash_guard.hh"
#include "arch/riscv/pax/instruction.hh"
#include "core.hh"
#include "fault.hh"
#include "registers.hh"

namespace model
{

/** What Inst::custom points to, with all that a call to a plug-in needs. */
struct Custom : pax::Instruction
{
    pax::Routine<uint64_t> routine;
    /** The table set, or the unit's state. */
    void *memory;
    uint32_t stateBytes = 0;
};

/**
 * What paxsim adds to a hart: the instructions of the shared table and of a
 * plug-in, the PTLU and the fabric. It also knows which units the machine
 * lacks.
 */
class Extension : public Counted
{
  public:
    /** Takes over `inst` if it is custom; makes it illegal if it cannot run.
     */
    virtual void decode(Inst &inst) = 0;

    /** Why decode() left `inst` illegal. */
    virtual Fault refusal(const Inst &inst) const = 0;

    /** Runs an Op::pax. For a load, the result is its address. */
    template <class Word>
    [[gnu::always_inline, gnu::flatten]] Word
    compute(const pax::Instruction &custom, const uint64_t *x)
    {
        const auto &[first, second, third] = custom.sources;
        return pax::semantics::dispatch<Word>(custom.index, custom.word,
                                              x[first], x[second], x[third],
                                              &tables[custom.set]);
    }

    /** The same for an Op::plugin. A crash leaves `inst` in the guard. */
    [[gnu::always_inline]] pax::Results<uint64_t>
    callPlugin(const Inst &inst, const uint64_t *x)
    {
        const auto &custom = static_cast<const Custom &>(*inst.custom);
        const auto [first, second, third] = custom.sources;
        pax::CrashGuard::running = &inst;
        const auto results = custom.routine(x[first], x[second], x[third],
                                            inst.word, custom.memory);
        pax::CrashGuard::running = nullptr;
        return results;
    }

    /** Finishes a load that compute() began, and returns its value. */
    virtual uint64_t load(const pax::Instruction &custom, uint64_t address,
                          const uint64_t *x) = 0;

    /** Runs any custom instruction that the two above do not. */
    virtual void execute(const Inst &inst, Registers &regs) = 0;

    /** Adds the executions of a custom instruction to the next dump. */
    virtual void tally(const Inst &inst) = 0;

  protected:
    std::array<pax::TableSet, pax::MaxSets> tables{};
};

std::unique_ptr<Extension> makeExtension(const Parameters &machine,
                                         unsigned xlen, Memory &memory,
                                         Core &core);

} // namespace model

#endif
