// Decodes, checks, executes and disassembles the instructions of the table.
// Both engines use this header, which needs nothing from gem5.

#ifndef __ARCH_RISCV_PAX_INSTRUCTION_HH__
#define __ARCH_RISCV_PAX_INSTRUCTION_HH__

#include <array>
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>

#include "arch/riscv/pax/definition.hh"
#include "arch/riscv/pax/plugin.hh"
#include "arch/riscv/pax/tables.hh"
#include "pax_table.hh"

namespace pax
{

/** The parts of a machine that decide which instructions are legal. */
struct Features
{
    unsigned tableSets = 1;
    bool halfMultiplier = false;
    /** Whether the vector registers have 128 bits. */
    bool vectors = true;
    /** Indexed by Unit. */
    std::bitset<unitNames.size()> missingUnits;
    const Plugin *plugin = nullptr;
};

struct Instruction
{
    const Definition *entry;
    /** Null unless the instruction comes from a plug-in. */
    const PluginEntry *plugin;
    uint32_t word;
    /** As for definitionAt(). */
    uint16_t index;
    Kind kind;
    Unit unit;
    /** W: 32, 64 or 128. */
    uint8_t width;
    /** Whether rd and the sources all name vector registers. */
    bool vectorRegisters;
    bool writesRd;
    /** The register of the first result; 0 unless writesRd. */
    uint8_t rd;
    /** False if both results name one register, which gets the first. */
    bool writesSecond;
    uint8_t second;
    uint8_t numSources;
    /** rs1, rs2, then rs3 or the old rd; the unused ones are 0. */
    std::array<uint8_t, 3> sources;
    uint8_t set;
    /** How much a Load or RowLoad reads. */
    uint8_t loadBytes;
    bool loadSigned;

    const Definition &
    definition() const
    {
        return *entry;
    }

    bool
    usesState() const
    {
        return plugin && plugin->stateUse != StateUse::None;
    }

    bool
    changesState() const
    {
        return plugin && plugin->stateUse == StateUse::Changes;
    }

    bool
    changesTables() const
    {
        return kind == Kind::TableWrite || kind == Kind::RowLoad;
    }

    bool
    usesTables() const
    {
        return kind == Kind::TableRead || changesTables();
    }

    /** The N of fabric.N. */
    unsigned
    fabricNumber() const
    {
        return word >> 25;
    }
};

/** Whether a word lies in custom-0, custom-1 or custom-2. */
constexpr bool
isCustom(uint32_t word)
{
    const uint32_t opcode = word & 0x7f;
    return opcode == 0x0b || opcode == 0x2b || opcode == 0x5b;
}

inline size_t
countDefinitions(const Plugin *plugin)
{
    return definitions.size() + (plugin ? plugin->numEntries : 0);
}

/** The plug-in's instructions are numbered after the built-in ones. */
inline const Definition &
definitionAt(size_t index, const Plugin *plugin)
{
    return index < definitions.size()
               ? definitions[index]
               : plugin->entries[index - definitions.size()].definition;
}

/** Searches the table, so cache the result. Run it only if refusal() is "". */
inline std::optional<Instruction>
decode(uint32_t word, unsigned xlen, const Plugin *plugin = nullptr)
{
    for (size_t index = 0; index < countDefinitions(plugin); index++) {
        const Definition &entry = definitionAt(index, plugin);
        if ((word & entry.mask) != entry.match)
            continue;
        Instruction inst{};
        inst.entry = &entry;
        if (index >= definitions.size())
            inst.plugin = &plugin->entries[index - definitions.size()];
        inst.word = word;
        inst.index = index;
        inst.kind = entry.kind;
        inst.unit = entry.unit;
        inst.width = entry.wide ? 128 : xlen;
        inst.vectorRegisters = entry.wide && entry.kind != Kind::RowLoad;
        const auto [firstShift, secondShift] = entry.resultShifts;
        inst.writesRd = firstShift != 0;
        inst.rd = inst.writesRd ? word >> firstShift & 31 : 0;
        inst.second = secondShift != 0 ? word >> secondShift & 31 : 0;
        inst.writesSecond = secondShift != 0 && inst.second != inst.rd;
        inst.numSources = entry.numSources;
        for (unsigned i = 0; i < entry.numSources; i++)
            inst.sources[i] = word >> entry.sourceShifts[i] & 31;
        inst.set = entry.set.in(word);
        inst.loadBytes =
            entry.kind == Kind::RowLoad ? inst.width / 2 : entry.loadBytes;
        inst.loadSigned = entry.loadSigned;
        return inst;
    }
    return std::nullopt;
}

inline std::string
missingUnit(const std::string &mnemonic, const std::string &name)
{
    return mnemonic + " needs the " + name +
           " unit, which this machine lacks; set " + name +
           (name == "fabric" ? ".stripes" : ".count") + " to 1 or more";
}

/** Why a machine cannot run a custom word, as "cause; remedy", or "". */
inline std::string
refusal(uint32_t word, unsigned xlen, const Features &machine)
{
    const auto inst = decode(word, xlen, machine.plugin);
    if (!inst)
        return "reserved encoding; assemble the program with this version's "
               "pax.h, or give the instruction's file with --instructions";
    const Definition &entry = inst->definition();
    const std::string name = entry.mnemonic;
    const bool rv64 = xlen == 64;
    const std::string base = " on RV" + std::to_string(xlen);

    if (!entry.exists[rv64]) {
        const bool tables = entry.set.bits && !entry.wide;
        return name + " does not exist" + base +
               (tables ? ", which has " + std::to_string(xlen / 8) + " tables"
                       : "") +
               "; build the program for a word size that has it";
    }
    for (const Operand &operand : entry.operands) {
        if (operand.in(word) > operand.largest[rv64])
            return name + " has " + operand.name + " = " +
                   std::to_string(operand.in(word)) + base + "; use at most " +
                   std::to_string(operand.largest[rv64]);
    }
    if (machine.missingUnits[size_t(entry.unit)])
        return missingUnit(name, entry.unitName);
    if (inst->vectorRegisters && !machine.vectors)
        return name + " needs 128-bit vector registers; enable RVV with a "
                      "vlen of 128";
    if (entry.set.bits && inst->set >= machine.tableSets)
        return name + " names table set " + std::to_string(inst->set) +
               ", but this machine has " + std::to_string(machine.tableSets) +
               "; set ptlu.sets to " + std::to_string(inst->set + 1) +
               " or more";
    if (entry.trait == Trait::FullMultiplier && machine.halfMultiplier)
        return name + " needs the full multiplier; set bfmul.half to false";
    return "";
}

/**
 * Runs built-in semantics on the values of inst.sources; Kind says what the
 * result is. Word is uint32_t or uint64_t for the integer registers, and
 * Vector when inst.vectorRegisters. `tables` is set inst.set, and may be null
 * for an instruction that neither reads nor writes it.
 */
template <typename Word>
inline Word
execute(const Instruction &inst, Word first, Word second, Word third,
        TableSet *tables)
{
    return semantics::dispatch(inst.index, inst.word, first, second, third,
                               tables);
}

/** What to say when a plug-in's semantics crash on these sources. */
inline std::string
crashReport(const Instruction &inst, const std::array<uint64_t, 3> &sources)
{
    std::string text = std::string("the semantics of ") +
                       inst.entry->mnemonic + " (" + inst.plugin->origin +
                       ") crashed";
    for (unsigned i = 0; i < inst.numSources && !inst.vectorRegisters; i++) {
        const unsigned shift = inst.entry->sourceShifts[i];
        const char *name = shift == 7    ? "rd"
                           : shift == 15 ? "rs1"
                           : shift == 20 ? "rs2"
                                         : "rs3";
        char operand[40];
        std::snprintf(operand, sizeof operand, "%s %s = 0x%llx",
                      i == 0 ? " on" : ",", name,
                      static_cast<unsigned long long>(sources[i]));
        text += operand;
    }
    return text + "; look for a division by zero, an index out of bounds, a "
                  "failed assert or an exception";
}

/** Finishes a Load, whose bytes are the low ones of `raw`, in 64 bits. */
constexpr uint64_t
extendLoad(const Instruction &inst, uint64_t raw)
{
    const unsigned unused = 64 - 8 * inst.loadBytes;
    return inst.loadSigned ? uint64_t(int64_t(raw << unused) >> unused)
                           : raw << unused >> unused;
}

/** Finishes a RowLoad, given its first source and its inst.loadBytes. */
inline void
loadRow(const Instruction &inst, uint64_t first, const void *bytes,
        TableSet &tables)
{
    std::memcpy(tables[byte(first, 0)].data(), bytes, inst.loadBytes);
}

/** The instruction as pax.h's assembler macros take it. */
inline std::string
disassemble(const Instruction &inst)
{
    static constexpr std::array registerNames{
        "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
        "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
        "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};

    const Definition &entry = inst.definition();
    std::string text = entry.mnemonic;
    const char *before = " ";
    const char *after = "";
    for (const Operand &operand : entry.operands) {
        const uint32_t value = operand.in(inst.word);
        const bool isSet = entry.set.bits && operand.shift == entry.set.shift;
        if (operand.type == Operand::None || (isSet && value == 0))
            continue;
        text += before;
        if (operand.type == Operand::Displacement) {
            text += std::to_string(value * inst.loadBytes);
            before = "(";
            after = ")";
            continue;
        }
        if (operand.type == Operand::Immediate)
            text += std::to_string(value);
        else if (inst.vectorRegisters)
            text += "v" + std::to_string(value);
        else
            text += registerNames[value];
        text += after;
        before = ", ";
        after = "";
    }
    return text;
}

} // namespace pax

#endif // __ARCH_RISCV_PAX_INSTRUCTION_HH__
