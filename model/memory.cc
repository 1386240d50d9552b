#include "memory.hh"

#include <algorithm>

#include "fault.hh"

namespace model
{

/** Stops a runaway guest before it takes the host's memory. */
constexpr uint64_t PhysicalBytes = uint64_t{1} << 30;

void
Memory::addRegion(uint64_t start, uint64_t bytes)
{
    regions.push_back(
        {start / PageBytes, (start + bytes - 1) / PageBytes, false});
}

void
Memory::addFixedRegion(uint64_t start, uint64_t bytes)
{
    addRegion(start, bytes);
    regions.back().fixed = true;
}

const Memory::Translation &
Memory::translate(uint64_t address)
{
    const uint64_t number = address / PageBytes;
    auto page = pages.find(number);
    if (page == pages.end()) {
        const auto region = std::find_if(
            regions.begin(), regions.end(), [=](const Region &each) {
                return each.firstPage <= number && number <= each.lastPage;
            });
        if (region == regions.end())
            throw Fault{"access", hex(address)};
        if (pages.size() == PhysicalBytes / PageBytes)
            throw Fault{"memory", "1 GiB"};
        Page fresh{region->fixed ? number * PageBytes : nextFrame,
                   std::make_unique<uint8_t[]>(PageBytes)};
        nextFrame += region->fixed ? 0 : PageBytes;
        page = pages.emplace(number, std::move(fresh)).first;
    }
    const bool watched = toHost && *toHost / PageBytes == number;
    Translation &entry = watched ? toHostPage : cached(address);
    return entry = {number, page->second.frame, page->second.data.get()};
}

void
Memory::watchToHost(uint64_t address)
{
    toHost = address;
    cached(address) = {};
}

void
Memory::storeSlowly(uint64_t address, const void *data, uint64_t bytes)
{
    write(address, data, bytes);
    if (toHost && *toHost - address < bytes) {
        if (const auto value = load<uint64_t>(*toHost))
            throw HostRequest{value};
    }
}

void
Memory::read(uint64_t address, void *data, uint64_t bytes)
{
    for (uint64_t done = 0, part = 0; done < bytes; done += part) {
        const uint64_t at = address + done;
        part = std::min(bytes - done, PageBytes - at % PageBytes);
        std::memcpy(static_cast<uint8_t *>(data) + done,
                    translate(at).host(at), part);
    }
}

void
Memory::write(uint64_t address, const void *data, uint64_t bytes)
{
    for (uint64_t done = 0, part = 0; done < bytes; done += part) {
        const uint64_t at = address + done;
        part = std::min(bytes - done, PageBytes - at % PageBytes);
        std::memcpy(translate(at).host(at),
                    static_cast<const uint8_t *>(data) + done, part);
    }
}

} // namespace model
