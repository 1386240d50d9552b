// The hart's vector instructions, counters, system calls and m5 operations.

#include <algorithm>
#include <functional>

#include "decoder.hh"
#include "fault.hh"
#include "hart.hh"

namespace model
{

void
Hart::executeVector(const Inst &inst)
{
    using Vector = __uint128_t;
    if (inst.op == Op::vsetivli) {
        elementBytes = inst.imm & 0xff;
        vectorLength = std::min<unsigned>(inst.imm >> 8, 16 / elementBytes);
        regs.x[inst.rd] = vectorLength;
        return;
    }
    Vector &result = regs.vector(inst.rd);
    const Vector a = regs.vector(inst.rs1);
    if (inst.op == Op::vmv1r) {
        result = a;
        return;
    }
    if (elementBytes == 0)
        throw Fault{"vector", hex(inst.word)};

    const unsigned width = 8 * elementBytes;
    const uint64_t mask = ~uint64_t{0} >> (64 - width);
    Vector b = regs.vector(inst.rs2);
    if (inst.rs2 < reg::FirstVector) {
        // A scalar or an immediate, of which the other is zero.
        const int64_t scalar = process.xlen == 32 ? int32_t(regs.x[inst.rs2])
                                                  : int64_t(regs.x[inst.rs2]);
        b = (scalar + inst.imm) & mask;
        for (unsigned filled = width; filled < 128; filled *= 2)
            b |= b << filled;
    }
    const auto eachElement = [&](auto operation) {
        Vector value = 0;
        for (unsigned at = 0; at < 128; at += width)
            value |=
                Vector{operation(uint64_t(a >> at) & mask, uint64_t(b >> at)) &
                       mask}
                << at;
        return value;
    };
    Vector value = b;
    switch (inst.op) {
    case Op::vxor:
        value = a ^ b;
        break;
    case Op::vand:
        value = a & b;
        break;
    case Op::vor:
        value = a | b;
        break;
    case Op::vadd:
        value = eachElement(std::plus<>());
        break;
    case Op::vsub:
        value = eachElement(std::minus<>());
        break;
    case Op::vsll:
        value = eachElement(
            [=](uint64_t x, uint64_t n) { return x << (n & (width - 1)); });
        break;
    case Op::vsrl:
        value = eachElement(
            [=](uint64_t x, uint64_t n) { return x >> (n & (width - 1)); });
        break;
    default:
        break;
    }
    const unsigned activeBits = vectorLength * width;
    const Vector tail = activeBits == 128 ? 0 : ~Vector{0} << activeBits;
    result = (result & tail) | (value & ~tail);
}

uint64_t
Hart::readCounter(uint32_t number) const
{
    // The core has already counted the instruction that reads. The time is
    // the cycle, which keeps runs repeatable.
    const uint64_t value = (number & ~csr::HighHalf) == csr::Instret
                               ? instret - 1
                               : core.cycleCounter();
    return number & csr::HighHalf ? value >> 32 : value;
}

void
Hart::executeM5(uint32_t function)
{
    enum
    {
        Exit = 0x21,
        ResetStats = 0x40,
        DumpStats = 0x41,
        DumpResetStats = 0x42,
        WorkBegin = 0x5a,
        WorkEnd = 0x5b
    };
    switch (function) {
    case Exit:
        process.exitCode = 0;
        break;
    case DumpStats:
        recorder.dump();
        break;
    case DumpResetStats:
        recorder.dump();
        [[fallthrough]];
    case ResetStats:
        recorder.reset();
        break;
    case WorkBegin:
    case WorkEnd:
        break;
    default:
        throw Fault{"m5", hex(function)};
    }
    regs.x[reg::A0] = 0;
    if (process.xlen == 32)
        regs.x[reg::A1] = 0;
}

void
Hart::executeSystem(const Inst &inst)
{
    uint64_t *const x = regs.x;
    const uint64_t wordMask = ~uint64_t{0} >> (64 - process.xlen);
    switch (bits(inst.word, 6, 0)) {
    case opcode::MiscMem:
        code.synchronize();
        break;
    case opcode::M5:
        executeM5(inst.imm);
        break;
    case opcode::System:
        if (inst.word != Ecall) {
            x[inst.rd] = readCounter(inst.imm) & wordMask;
            break;
        }
        instret--; // as in gem5, where a system call is a trap
        x[reg::A0] = wordMask & process.systemCall(x[reg::A7], x[reg::A0],
                                                   x[reg::A1], x[reg::A2]);
        break;
    default:
        extension.execute(inst, regs);
    }
}

} // namespace model
