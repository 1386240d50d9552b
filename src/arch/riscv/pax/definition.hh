// What the instruction table says about one mnemonic.

#ifndef __ARCH_RISCV_PAX_DEFINITION_HH__
#define __ARCH_RISCV_PAX_DEFINITION_HH__

#include <array>
#include <cstdint>

#include "pax_units.hh"

namespace pax
{

enum class Unit : uint8_t
{
    Alu,
    Load,
#define ENUMERATOR(unit, name, opClass) unit,
    PAX_UNITS(ENUMERATOR)
#undef ENUMERATOR
};

/** The units' names in the machine description, indexed by Unit. */
#define NAME(unit, name, opClass) name,
inline constexpr std::array unitNames{"alu", "load", PAX_UNITS(NAME)};
#undef NAME

/** What an engine does around execute(). */
enum class Kind : uint8_t
{
    Compute,        // the result goes to rd
    TableRead,      // the same, and it reads table set `set`
    TableWrite,     // it changes row (byte 0 of rs1) of `set`; no result
    RowLoad,        // the result is an address; its bytes go to loadRow()
    Load,           // the result is an address; rd = extendLoad(its bytes)
    FabricCommand,  // no execute(): Coprocessor::command
    FabricFunction, // no execute(): Coprocessor::function
};

/** Ties an instruction to a machine parameter other than its unit's. */
enum class Trait : uint8_t
{
    None,
    FullMultiplier, // missing when bfmul.half is set
    ExtractScale,   // takes ldexsc.latency
};

struct Operand
{
    enum Type : uint8_t
    {
        None,
        Register,
        Immediate,
        Displacement, // counts table rows; the next operand is its base
    };

    Type type;
    const char *name;
    uint8_t shift;
    uint8_t bits;
    /** The largest legal value on RV32 and on RV64. */
    std::array<uint32_t, 2> largest;

    constexpr uint32_t
    in(uint32_t word) const
    {
        return word >> shift & ((1U << bits) - 1);
    }
};

/** The values of the registers that an instruction writes. */
template <typename Word>
struct Results
{
    Word first, second;
};

struct Definition
{
    const char *mnemonic;
    /** The mnemonic as a stat's name, with '_' for '.'. */
    const char *identifier;
    uint32_t match;
    uint32_t mask;
    Kind kind;
    /** A spare one, for a unit or a latency of a plug-in's own. */
    Unit unit;
    /** The unit as the machine's parameters name it. */
    const char *unitName;
    Trait trait;
    /** Whether it exists on RV32 and on RV64. */
    std::array<bool, 2> exists;
    /** Whether W is 128, rather than the width of the integer registers. */
    bool wide;
    /** Where each result register's field starts, or 0. rd comes first. */
    std::array<uint8_t, 2> resultShifts;
    uint8_t numSources;
    /** Where each source register's field starts. */
    std::array<uint8_t, 3> sourceShifts;
    Operand set;
    uint8_t loadBytes;
    bool loadSigned;
    /** In assembly order; the unused ones have type None. */
    std::array<Operand, 6> operands;
};

} // namespace pax

#endif // __ARCH_RISCV_PAX_DEFINITION_HH__
