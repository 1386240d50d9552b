// Which bits of a standard instruction's result a secret can change. A rule
// may name too many, and never too few.

#ifndef PAXSIM_MODEL_TAINT_RULES_HH
#define PAXSIM_MODEL_TAINT_RULES_HH

#include "arithmetic.hh"
#include "inst.hh"
#include "scalar_aes.hh"

namespace model
{

/** A value, and a mask of its bits that depend on a secret. */
template <class Word>
struct Tainted
{
    Word value, secret;

    Word
    least() const
    {
        return value & ~secret;
    }

    Word
    most() const
    {
        return value | secret;
    }
};

/** What an instruction of standard.def gives for any operands. */
template <class Word>
[[gnu::noinline]] Word
resultOf(const Inst *inst, Word a, Word b)
{
    constexpr unsigned W = bitsOf<Word>;
    switch (inst->op) {
#define COMPUTE(name, sizes, format, opcode, funct3, funct, unit, result)     \
    case Op::name:                                                            \
        return Word(result);
#include "standard.def"
#undef COMPUTE
    default:
        return 0;
    }
}

/** A product has no secret bit below its factors', nor above its largest. */
template <class Word>
Word
secretOfProduct(Tainted<Word> a, Tainted<Word> b)
{
    const Word either = a.secret | b.secret, upwards = either | -either;
    Word largest = 0;
    if (__builtin_mul_overflow(a.most(), b.most(), &largest))
        return upwards;
    return largest ? upwards & ~Word{0} >> leadingZeros(largest) : 0;
}

/** `b` is the second register or the immediate. One of the two is secret. */
template <class Word>
Word
secretOfResult(const Inst &inst, Tainted<Word> a, Tainted<Word> b)
{
    constexpr Word All = ~Word{0};
    const auto on = [&](Word x, Word y) { return resultOf(&inst, x, y); };
    const Word either = a.secret | b.secret;
    const bool cancels = inst.rs1 == inst.rs2;
    // clang-format off
    switch (inst.op) {
    case Op::xor_: case Op::xnor: case Op::xori:
        return cancels ? 0 : either;
    case Op::and_: case Op::andi: case Op::or_: case Op::ori:
        return on(a.least(), b.least()) ^ on(a.most(), b.most());
    case Op::andn: case Op::orn:
        return on(a.least(), b.most()) ^ on(a.most(), b.least());
    case Op::binv: case Op::binvi: case Op::bset: case Op::bseti:
        return b.secret ? All : a.secret;

    // A carry is secret where the smallest and the largest sum differ.
    case Op::add: case Op::addi: case Op::addw: case Op::addiw:
    case Op::sh1add: case Op::sh2add: case Op::sh3add: case Op::add_uw:
    case Op::sh1add_uw: case Op::sh2add_uw: case Op::sh3add_uw:
        return on(a.secret, 0) | on(0, b.secret) |
               (on(a.least(), b.least()) ^ on(a.most(), b.most()));
    case Op::sub: case Op::subw:
        return cancels ? 0 : on(either, 0) |
               (on(a.least(), b.most()) ^ on(a.most(), b.least()));
    case Op::mul:
        return secretOfProduct(a, b);
    case Op::mulw:
        return extend(secretOfProduct(a, b));

    // These move the bits of `a`, as `b` says.
    case Op::sll: case Op::srl: case Op::sra:
    case Op::slli: case Op::srli: case Op::srai: case Op::slli_uw:
    case Op::sllw: case Op::srlw: case Op::sraw:
    case Op::slliw: case Op::srliw: case Op::sraiw:
    case Op::rol: case Op::ror: case Op::rori:
    case Op::rolw: case Op::rorw: case Op::roriw:
    case Op::sext_b: case Op::sext_h: case Op::orc_b: case Op::brev8:
    case Op::rev8: case Op::rev8_32: case Op::zip: case Op::unzip:
    case Op::bclr: case Op::bclri: case Op::bexti:
    case Op::xperm4: case Op::xperm8:
        return b.secret ? All : on(a.secret, b.value);
    case Op::pack: case Op::packh: case Op::packw:
        return on(a.secret, b.secret);

    case Op::bext:
        return b.secret ? 1 : on(a.secret, b.value);
    case Op::slt: case Op::slti: case Op::sltu: case Op::sltiu:
        return 1;
    case Op::clz: case Op::ctz: case Op::cpop:
    case Op::clzw: case Op::ctzw: case Op::cpopw:
        return 0x7f;
    default:
        return All;
    }
    // clang-format on
}

/** Whether some value of the secret bits sends a branch the other way. */
template <class Word>
bool
secretSteers(Op branch, Tainted<Word> a, Tainted<Word> b)
{
    const Word either = a.secret | b.secret;
    if (branch == Op::beq || branch == Op::bne)
        return either && !((a.value ^ b.value) & ~either);
    if (branch == Op::blt || branch == Op::bge) {
        // Signed numbers sort as unsigned ones do with the top bit flipped.
        a.value ^= Word{1} << (bitsOf<Word> - 1);
        b.value ^= Word{1} << (bitsOf<Word> - 1);
    }
    return (a.least() < b.most()) != (a.most() < b.least());
}

} // namespace model

#endif
