// gem5's instruction classes for the table: one for each way of using the
// pipeline, whatever the mnemonic.

#ifndef __ARCH_RISCV_PAX_STATIC_INST_HH__
#define __ARCH_RISCV_PAX_STATIC_INST_HH__

#include <optional>
#include <string>

#include "arch/riscv/insts/static_inst.hh"
#include "arch/riscv/pax/decoder.hh"
#include "arch/riscv/pax/instruction.hh"

namespace gem5::RiscvISA
{

/**
 * An illegal-instruction trap in full-system mode. Otherwise it ends the run
 * with `reason`, which reads "cause; remedy", once the instruction commits.
 */
Fault refuse(ExtMachInst machInst, const std::string &reason);

/** A word that this machine cannot run. It is harmless on a wrong path. */
class RefusedInst : public RiscvStaticInst
{
  public:
    RefusedInst(ExtMachInst machInst, std::string reason);

    Fault execute(ExecContext *, trace::InstRecord *) const override;

  private:
    const std::string reason;

    std::string
    generateDisassembly(Addr, const loader::SymbolTable *) const override;
};

/**
 * The CPUs know nothing of the tables, the coprocessor or a plug-in's state.
 * So an instruction that uses one reads Ureg0, an integer register that no
 * RISC-V instruction names, and one that changes it also writes Ureg0. On O3
 * its low bits are the version of the tables, and the rest that of the state.
 */
class PaxInst : public RiscvStaticInst
{
  public:
    struct Decoded
    {
        PaxDecoder &decoder;
        ExtMachInst machInst;
        pax::Instruction inst;
        OpClass opClass;
    };

    explicit PaxInst(const Decoded &decoded);

    const pax::Instruction inst;

    uint64_t
    getEMI() const override
    {
        return inst.word;
    }

  protected:
    PaxDecoder &decoder;

    /** Integer source `i`, zero-extended; 0 if there is none. */
    uint64_t
    source(ExecContext *xc, unsigned i) const
    {
        return i < inst.numSources ? rvZext(xc->getRegOperand(this, i)) : 0;
    }

    void setResult(ExecContext *xc, trace::InstRecord *traceData,
                   uint64_t value, int destination = 0) const;

    uint64_t
    version(ExecContext *xc) const
    {
        return xc->getRegOperand(this, inst.numSources);
    }

    void
    setVersion(ExecContext *xc, uint64_t value) const
    {
        xc->setRegOperand(this, _numDestRegs - 1, value);
    }

    /**
     * The instruction's table set as of its place in the program, or null if
     * it uses none. One that writes may then change the row that `first`,
     * its first source, names.
     */
    pax::TableSet *openTables(ExecContext *xc, uint64_t first) const;

    /** The same for its unit's state, which it may then change. */
    void *openState(ExecContext *xc) const;

    /**
     * Runs the semantics at the width of the integer registers. `memory` is
     * the tables or the state. Gives nothing if a plug-in crashes.
     */
    std::optional<pax::Results<uint64_t>>
    compute(ExecContext *xc, uint64_t first, void *memory) const;

    /** Ends the run once the instruction commits, and so not on a wrong path.
     */
    Fault crashed(ExecContext *xc) const;

  private:
    RegId srcRegIdxArr[4];
    RegId destRegIdxArr[3];

    void addDestination(const RegId &reg, RegClassType type);
    std::string
    generateDisassembly(Addr, const loader::SymbolTable *) const override;
};

class PaxIntegerInst : public PaxInst
{
  public:
    using PaxInst::PaxInst;

    Fault execute(ExecContext *, trace::InstRecord *) const override;
};

class PaxVectorInst : public PaxInst
{
  public:
    using PaxInst::PaxInst;

    Fault execute(ExecContext *, trace::InstRecord *) const override;
};

/** The addressing modes and pti. */
class PaxLoadInst : public PaxInst
{
  public:
    explicit PaxLoadInst(const Decoded &decoded);

    Fault execute(ExecContext *, trace::InstRecord *) const override;
    Fault initiateAcc(ExecContext *, trace::InstRecord *) const override;
    Fault completeAcc(Packet *, ExecContext *,
                      trace::InstRecord *) const override;

  private:
    const std::vector<bool> everyByte;
    const Request::Flags alignment;

    void finish(ExecContext *xc, trace::InstRecord *traceData,
                const uint8_t *bytes) const;
};

class PaxFabricInst : public PaxInst
{
  public:
    explicit PaxFabricInst(const Decoded &decoded);

    Fault execute(ExecContext *, trace::InstRecord *) const override;
};

} // namespace gem5::RiscvISA

#endif // __ARCH_RISCV_PAX_STATIC_INST_HH__
