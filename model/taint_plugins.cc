// Taint through a plug-in, whose semantics may do anything: one secret bit in
// its sources or its state makes all its results secret.

#include <algorithm>

#include "extension.hh"
#include "taint.hh"

namespace model
{
namespace
{

/** Runs the semantics on `state`, in place of the unit's own. */
uint64_t
tryOn(std::vector<pax::Vector> &state, const Inst &inst, Registers &regs)
{
    const auto &custom = static_cast<const Custom &>(*inst.custom);
    const auto [a, b, c] = custom.sources;
    void *const memory = custom.usesState() ? state.data() : custom.memory;
    uint64_t result = 0;
    pax::CrashGuard::running = &inst;
    if (custom.vectorRegisters) {
        custom.plugin->vectorRoutine(regs.vector(a), regs.vector(b),
                                     regs.vector(c), inst.word, memory);
    } else {
        result =
            custom.routine(regs.x[a], regs.x[b], regs.x[c], inst.word, memory)
                .first;
    }
    pax::CrashGuard::running = nullptr;
    return result;
}

std::vector<pax::Vector>
copyOfState(const Inst &inst)
{
    const auto &custom = static_cast<const Custom &>(*inst.custom);
    std::vector<pax::Vector> state(custom.stateBytes / sizeof(pax::Vector) +
                                   1);
    if (custom.usesState())
        std::memcpy(state.data(), custom.memory, custom.stateBytes);
    return state;
}

/** Whether it leaves all zeros, of this state and of one that is all ones. */
bool
wipesState(const Inst &inst, Registers &regs)
{
    std::vector<pax::Vector> state = copyOfState(inst);
    const auto isWiped = [&] {
        tryOn(state, inst, regs);
        return std::count(state.begin(), state.end(), 0) == long(state.size());
    };
    if (!isWiped())
        return false;
    std::memset(state.data(), 0xff,
                static_cast<const Custom &>(*inst.custom).stateBytes);
    return isWiped();
}

} // namespace

void
Taint::followPlugin(const Inst &inst, Registers &regs)
{
    const pax::Instruction &custom = *inst.custom;
    auto &rows = tables[custom.set];
    const bool secretSources = readsSecret(inst);
    bool secret = secretSources || (custom.usesState() &&
                                    secretStates.count(custom.plugin->state));
    if (custom.kind == pax::Kind::TableRead)
        secret |= *std::max_element(rows.begin(), rows.end()) != 0;
    if (custom.changesState() && secret) {
        if (!secretSources && custom.kind == pax::Kind::Compute &&
            wipesState(inst, regs))
            secretStates.erase(custom.plugin->state);
        else
            secretStates.insert(custom.plugin->state);
    }

    if (inst.kind == Kind::Load) {
        std::vector<pax::Vector> state = copyOfState(inst);
        const uint64_t address = tryOn(state, inst, regs);
        if (secret)
            reaches(inst, address, 0, ~uint64_t{0});
        followLoad(inst, regs, address, secret);
    } else if (custom.kind == pax::Kind::TableWrite) {
        // It may also move what is secret from one entry of its row to
        // another.
        const bool anyRow = uint8_t(contents(shadow, inst.rs1)) != 0;
        const uint8_t own = contents(regs, inst.rs1);
        for (unsigned row = 0; row < rows.size(); row++) {
            if (anyRow || (row == own && (secret || rows[row])))
                rows[row] = 0xffff;
        }
    } else {
        write(inst.rd, secret ? ~Wide{0} : 0);
        write(inst.rd2, secret ? ~Wide{0} : 0);
    }
}

} // namespace model
