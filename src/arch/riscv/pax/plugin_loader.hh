// Loads a plug-in into either engine.

#ifndef __ARCH_RISCV_PAX_PLUGIN_LOADER_HH__
#define __ARCH_RISCV_PAX_PLUGIN_LOADER_HH__

#include <dlfcn.h>

#include <algorithm>
#include <string>
#include <vector>

#include "arch/riscv/pax/plugin.hh"

namespace pax
{

/** Null if it cannot be used, and then `problem` says why. */
inline const Plugin *
loadPlugin(const std::string &path, std::string &problem)
{
    void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    const auto *plugin = static_cast<const Plugin *>(
        library ? dlsym(library, "pax_plugin") : nullptr);
    if (!plugin) {
        problem = std::string("cannot load the plug-in: ") + dlerror();
        return nullptr;
    }
    if (plugin->version != PluginVersion) {
        problem = path + " is a plug-in for another version of paxsim; " +
                  "compile it again with this one";
        return nullptr;
    }
    return plugin;
}

/** The bytes of one unit's state. */
using StateBytes = std::vector<Vector>;

/** Indexed like plugin.states, and large enough for either word size. */
inline std::vector<StateBytes>
zeroedStates(const Plugin &plugin)
{
    std::vector<StateBytes> states;
    for (uint32_t unit = 0; unit < plugin.numStates; unit++) {
        const auto [on32, on64] = plugin.states[unit].bytes;
        states.emplace_back((std::max(on32, on64) - 1) / sizeof(Vector) + 1);
    }
    return states;
}

} // namespace pax

#endif // __ARCH_RISCV_PAX_PLUGIN_LOADER_HH__
