#include "extension.hh"

#include <array>
#include <deque>

#include "arch/riscv/pax/plugin_loader.hh"
#include "decoder.hh"
#include "device.hh"

namespace model
{
namespace
{

/** Indexed by pax::Unit. */
#define UNIT(unit, name, opClass) Unit::unit,
constexpr Unit Units[] = {Unit::Alu, Unit::Memory, PAX_UNITS(UNIT)};
#undef UNIT

class FabricMemory : public pax::GuestMemory
{
  public:
    explicit FabricMemory(Memory &memory) : memory(memory) {}

    bool
    read(uint64_t address, void *bytes, size_t size) override
    try {
        memory.read(address, bytes, size);
        return true;
    } catch (const Fault &) {
        return false;
    }

    bool
    write(uint64_t address, const void *bytes, size_t size) override
    try {
        memory.write(address, bytes, size);
        return true;
    } catch (const Fault &) {
        return false;
    }

  private:
    Memory &memory;
};

class Pax : public Extension
{
  public:
    Pax(const Parameters &machine, unsigned xlen, Memory &memory, Core &core);

    void decode(Inst &inst) override;
    Fault refusal(const Inst &inst) const override;
    uint64_t load(const pax::Instruction &custom, uint64_t address,
                  const uint64_t *x) override;
    void execute(const Inst &inst, Registers &regs) override;
    void tally(const Inst &inst) override;
    void resetStats() override;
    void dumpStats(StatsDump &dump) const override;

  private:
    void preload(const std::string &path);
    void loadPlugin(const std::string &path);
    void bindToPlugin(Inst &inst, Custom &custom);
    void describe(Inst &inst, const pax::Instruction &custom) const;
    uint64_t callFabric(const pax::Instruction &custom, const uint64_t *x);

    const unsigned xlen;
    const uint64_t wordMask = ~uint64_t{0} >> (64 - xlen);
    Memory &memory;
    pax::Features features;
    std::array<bool, NumUnits> missing{};
    std::unique_ptr<Device> fabric;
    std::vector<pax::StateBytes> states;
    std::deque<Custom> decoded;
    /** Indexed as for pax::definitionAt(). Each dump uses them up. */
    mutable std::vector<uint64_t> counts;
};

Pax::Pax(const Parameters &machine, unsigned xlen, Memory &memory, Core &core)
    : xlen(xlen), memory(memory)
{
    for (unsigned unit = 0; unit < unsigned(Unit::Fabric); unit++) {
        missing[unit] =
            machine.number(UnitNames[unit] + std::string(".count")) == 0;
    }
    if (machine.number("fabric.stripes") != 0)
        fabric = makeFabric(machine, core);
    missing[size_t(Unit::Fabric)] = !fabric;
    for (size_t unit = 0; unit < std::size(Units); unit++)
        features.missingUnits[unit] = missing[size_t(Units[unit])];
    features.tableSets = machine.number("ptlu.sets");
    features.halfMultiplier = machine.number("bfmul.half");
    if (const std::string &path = machine.text("ptlu.preload"); !path.empty())
        preload(path);
    if (const std::string &path = machine.text("plugin"); !path.empty())
        loadPlugin(path);
    counts.resize(pax::countDefinitions(features.plugin));
}

void
Pax::loadPlugin(const std::string &path)
{
    std::string problem;
    features.plugin = pax::loadPlugin(path, problem);
    if (!features.plugin)
        throw BadInput{problem};
    states = pax::zeroedStates(*features.plugin);
    pax::CrashGuard::install();
}

void
Pax::preload(const std::string &path)
{
    const std::string image = readFile(path);
    const size_t rowBytes = xlen / 2, setBytes = 256 * rowBytes;
    const size_t sets = image.size() / setBytes;
    if (sets == 0 || image.size() % setBytes != 0)
        throw BadInput{path + " has " + std::to_string(image.size()) +
                       " bytes; give whole table sets of " +
                       std::to_string(setBytes)};
    if (sets > features.tableSets)
        throw BadInput{
            path +
            " has more table sets than this machine; set ptlu.sets to " +
            std::to_string(sets)};
    for (size_t row = 0; row < image.size() / rowBytes; row++)
        std::memcpy(&tables[row / 256][row % 256], &image[row * rowBytes],
                    rowBytes);
}

void
Pax::describe(Inst &inst, const pax::Instruction &custom) const
{
    const uint8_t first = custom.vectorRegisters ? reg::FirstVector : 0;
    uint8_t *sources[] = {&inst.rs1, &inst.rs2, &inst.rs3};
    for (unsigned index = 0; index < custom.numSources; index++)
        *sources[index] = first + custom.sources[index];
    if (custom.writesRd && first + custom.rd != reg::Zero)
        inst.rd = first + custom.rd;
    inst.custom = &custom;
    inst.op = custom.vectorRegisters || custom.unit == pax::Unit::Fabric
                  ? Op::custom
                  : Op::pax;
    inst.unit = Units[size_t(custom.unit)];
    inst.accessBytes = custom.loadBytes;

    switch (custom.kind) {
    case pax::Kind::RowLoad:
        inst.kind = Kind::Load;
        inst.unit = Unit::Memory;
        [[fallthrough]];
    case pax::Kind::TableWrite:
        inst.rd = reg::Tables;
        [[fallthrough]];
    case pax::Kind::TableRead:
        inst.rs3 = reg::Tables;
        break;
    case pax::Kind::Load:
        inst.kind = Kind::Load;
        inst.extractsAndScales =
            custom.definition().trait == pax::Trait::ExtractScale;
        break;
    case pax::Kind::FabricCommand:
        inst.op = Op::system;
        inst.kind = Kind::Serializing;
        inst.unit = Unit::None;
        break;
    default:
        break;
    }
}

void
Pax::bindToPlugin(Inst &inst, Custom &custom)
{
    custom.routine = custom.plugin->routines[xlen == 64];
    custom.memory = &tables[custom.set];
    if (inst.op == Op::pax)
        inst.op = inst.kind == Kind::Load ? Op::pluginLoad : Op::plugin;

    const uint8_t first = custom.vectorRegisters ? reg::FirstVector : 0;
    if (custom.writesSecond && first + custom.second != reg::Zero)
        inst.rd2 = first + custom.second;
    if (custom.usesState()) {
        custom.memory = states[custom.plugin->state].data();
        custom.stateBytes =
            features.plugin->states[custom.plugin->state].bytes[xlen == 64];
        inst.stateIn = reg::Tables;
    }
    if (custom.changesState())
        inst.stateOut = reg::Tables;
    inst.hasMoreRegisters = custom.writesSecond || custom.usesState();
}

void
Pax::decode(Inst &inst)
{
    if (pax::isCustom(inst.word) &&
        pax::refusal(inst.word, xlen, features).empty()) {
        Custom &custom = decoded.emplace_back(
            Custom{*pax::decode(inst.word, xlen, features.plugin), {}, {}});
        describe(inst, custom);
        if (custom.plugin)
            bindToPlugin(inst, custom);
    } else if (missing[size_t(inst.unit)]) {
        inst.op = Op::illegal;
    }
}

Fault
Pax::refusal(const Inst &inst) const
{
    if (pax::isCustom(inst.word))
        return {"refused", pax::refusal(inst.word, xlen, features)};
    if (missing[size_t(inst.unit)])
        return {"unit", UnitNames[size_t(inst.unit)]};
    return {"illegal", hex(inst.word)};
}

uint64_t
Pax::callFabric(const pax::Instruction &custom, const uint64_t *x)
{
    FabricMemory guest(memory);
    const uint64_t rs1 = x[custom.sources[0]], rs2 = x[custom.sources[1]];
    const bool isFunction = custom.kind == pax::Kind::FabricFunction;
    const pax::Reply reply =
        isFunction ? fabric->function(rs1, rs2)
                   : fabric->command(custom.fabricNumber(), rs1, rs2, guest);
    if (!reply.fault.empty())
        throw Fault{"refused", reply.fault};
    if (isFunction)
        fabric->functionCommitted();
    return reply.value & wordMask;
}

uint64_t
Pax::load(const pax::Instruction &custom, uint64_t address, const uint64_t *x)
{
    if (custom.kind == pax::Kind::Load) {
        return pax::extendLoad(custom,
                               memory.loadBytes(address, custom.loadBytes));
    }
    pax::Row row;
    memory.read(address, row.data(), custom.loadBytes);
    pax::loadRow(custom, x[custom.sources[0]], row.data(), tables[custom.set]);
    return 0;
}

void
Pax::execute(const Inst &inst, Registers &regs)
{
    const pax::Instruction &custom = *inst.custom;
    if (!custom.vectorRegisters) {
        regs.x[inst.rd] = callFabric(custom, regs.x);
        return;
    }
    const auto [first, second, third] = custom.sources;
    const pax::Vector a = regs.vector(first), b = regs.vector(second),
                      c = regs.vector(third);
    pax::Results<pax::Vector> results{};
    if (custom.plugin) {
        pax::CrashGuard::running = &inst;
        results = custom.plugin->vectorRoutine(
            a, b, c, inst.word, static_cast<const Custom &>(custom).memory);
        pax::CrashGuard::running = nullptr;
    } else {
        results.first = pax::execute(custom, a, b, c, &tables[custom.set]);
    }
    if (custom.writesRd)
        regs.vector(custom.rd) = results.first;
    if (custom.writesSecond)
        regs.vector(custom.second) = results.second;
}

void
Pax::tally(const Inst &inst)
{
    counts[inst.custom->index] += inst.count;
}

void
Pax::resetStats()
{
    if (fabric)
        fabric->resetStats();
}

void
Pax::dumpStats(StatsDump &dump) const
{
    const std::string committed = "system.cpu.decoder.committed::";
    const char *const description = "Custom instructions committed";
    std::map<pax::Kind, uint64_t> byKind;
    uint64_t total = 0;
    for (size_t index = 0; index < counts.size(); index++) {
        const pax::Definition &entry =
            pax::definitionAt(index, features.plugin);
        if (counts[index] != 0)
            dump.count(committed + entry.identifier, counts[index],
                       description);
        byKind[entry.kind] += counts[index];
        total += counts[index];
    }
    counts.assign(counts.size(), 0);
    dump.count(committed + "total", total, description);
    dump.count("system.ptlu.reads", byKind[pax::Kind::TableRead],
               "Committed table reads");
    dump.count("system.ptlu.writes", byKind[pax::Kind::TableWrite],
               "Committed table writes");
    dump.count("system.ptlu.rowLoads", byKind[pax::Kind::RowLoad],
               "Committed row loads");
    if (fabric)
        fabric->dumpStats(dump);
}

} // namespace

std::unique_ptr<Extension>
makeExtension(const Parameters &machine, unsigned xlen, Memory &memory,
              Core &core)
{
    return std::make_unique<Pax>(machine, xlen, memory, core);
}

} // namespace model
