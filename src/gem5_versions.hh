// Every difference between gem5's versions that the extension's C++ meets.
// Each is found by its feature, so that a version never tried has a chance.

#ifndef __GEM5_VERSIONS_HH__
#define __GEM5_VERSIONS_HH__

#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "mem/cache/tags/indexing_policies/set_associative.hh"
#include "mem/cache/tags/tagged_entry.hh"
#include "sim/probe/probe.hh"

namespace gem5
{

/** Listens to a probe point for as long as the result is kept. */
template <class Arg, class Manager>
std::shared_ptr<ProbeListener>
listenToProbe(Manager *manager, const std::string &point,
              const std::function<void(const Arg &)> &action)
{
    using Listener = ProbeListenerArgFunc<Arg>;
    // Before 25.0 a listener connects itself to the manager that it is given.
    if constexpr (std::is_constructible_v<Listener, Manager *, std::string,
                                          decltype(action)>)
        return std::make_shared<Listener>(manager, point, action);
    else
        return manager->template connect<Listener>(point, action);
}

// Since 24.1 a cache's indexing policy takes an address inside a key.
#if __has_include("params/TaggedSetAssociative.hh")
using SetIndexing = TaggedSetAssociative;
using IndexingKey = const TaggedTypes::KeyType &;
#else
using SetIndexing = SetAssociative;
using IndexingKey = Addr;
#endif

template <class Key>
Addr
addressIn(const Key &key)
{
    if constexpr (std::is_integral_v<Key>)
        return key;
    else
        return key.address;
}

} // namespace gem5

#endif // __GEM5_VERSIONS_HH__
