#include "arch/riscv/pax/pax_plugin.hh"

#include <cstring>
#include <string>
#include <vector>

#include "base/logging.hh"

namespace gem5
{

namespace
{

const pax::Plugin &
load(const std::string &path)
{
    std::string problem;
    const pax::Plugin *plugin = pax::loadPlugin(path, problem);
    if (!plugin)
        fatal("paxsim: %s", problem);
    return *plugin;
}

} // namespace

PaxPlugin::PaxPlugin(const PaxPluginParams &params)
    : ThreadOwned(params), table(load(params.library)), states(table)
{
}

void
PaxPlugin::serialize(CheckpointOut &cp) const
{
    for (unsigned unit = 0; unit < table.numStates; unit++) {
        const std::string prefix = table.states[unit].unit;
        const pax::StateBytes &state = states.committed(unit);
        std::vector<uint64_t> words(2 * state.size());
        std::memcpy(words.data(), state.data(), words.size() * 8);
        paramOut(cp, prefix + ".layout",
                 std::string(table.states[unit].layout));
        arrayParamOut(cp, prefix + ".words", words);
    }
}

void
PaxPlugin::unserialize(CheckpointIn &cp)
{
    for (unsigned unit = 0; unit < table.numStates; unit++) {
        const std::string prefix = table.states[unit].unit;
        std::string layout;
        if (!optParamIn(cp, prefix + ".layout", layout, false))
            continue;
        std::vector<uint64_t> words;
        arrayParamIn(cp, prefix + ".words", words);
        pax::StateBytes &state = states.committed(unit);
        if (layout != table.states[unit].layout ||
            words.size() != 2 * state.size())
            fatal("paxsim: the unit %s declared other state when the "
                  "checkpoint was taken; restore it with that instruction "
                  "file, or take it again",
                  prefix);
        std::memcpy(state.data(), words.data(), words.size() * 8);
    }
}

} // namespace gem5
