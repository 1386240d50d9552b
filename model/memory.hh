#ifndef PAXSIM_MODEL_MEMORY_HH
#define PAXSIM_MODEL_MEMORY_HH

#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <vector>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "guest words are copied as they are");

namespace model
{

/**
 * The guest's address space. Pages get the physical frames that they get on
 * gem5, so lines fall in the same cache sets. An access outside every region
 * throws a Fault.
 */
class Memory
{
  public:
    static constexpr uint64_t PageBytes = 4096;

    /** Zeroed memory whose pages get frames in the order of first use. */
    void addRegion(uint64_t start, uint64_t bytes);
    /** Zeroed memory whose physical addresses are its virtual ones. */
    void addFixedRegion(uint64_t start, uint64_t bytes);
    void
    allocateFramesFrom(uint64_t frame)
    {
        nextFrame = frame;
    }

    /** Thrown by a store that leaves a value in tohost. */
    struct HostRequest
    {
        uint64_t value;
    };
    void watchToHost(uint64_t address);

    void read(uint64_t address, void *data, uint64_t bytes);
    void write(uint64_t address, const void *data, uint64_t bytes);

    template <class T>
    T
    load(uint64_t address)
    {
        T value;
        if (const Translation &entry = cached(address);
            entry.covers(address, sizeof value))
            std::memcpy(&value, entry.host(address), sizeof value);
        else
            read(address, &value, sizeof value);
        return value;
    }

    /** A load of 1, 2, 4 or 8 bytes. */
    uint64_t
    loadBytes(uint64_t address, unsigned bytes)
    {
        return bytes == 4   ? load<uint32_t>(address)
               : bytes == 1 ? load<uint8_t>(address)
               : bytes == 2 ? load<uint16_t>(address)
                            : load<uint64_t>(address);
    }

    template <class T>
    void
    store(uint64_t address, T value)
    {
        if (const Translation &entry = cached(address);
            entry.covers(address, sizeof value))
            std::memcpy(entry.host(address), &value, sizeof value);
        else
            storeSlowly(address, &value, sizeof value);
    }

    uint64_t
    physical(uint64_t address)
    {
        const Translation *entry = &cached(address);
        if (!entry->covers(address, 1))
            entry = &translate(address);
        return entry->frame + address % PageBytes;
    }

  private:
    struct Translation
    {
        /** No address is in the page of an empty entry: see covers(). */
        uint64_t page = ~uint64_t{0};
        uint64_t frame = 0;
        uint8_t *data = nullptr;

        /** An access that runs into the next page has that page's number. */
        bool
        covers(uint64_t address, uint64_t bytes) const
        {
            return (address + bytes - 1) / PageBytes == page;
        }

        uint8_t *
        host(uint64_t address) const
        {
            return data + address % PageBytes;
        }
    };

    struct Page
    {
        uint64_t frame;
        std::unique_ptr<uint8_t[]> data;
    };

    struct Region
    {
        uint64_t firstPage, lastPage;
        bool fixed;
    };

    Translation &
    cached(uint64_t address)
    {
        return recent[address / PageBytes % recent.size()];
    }

    const Translation &translate(uint64_t address);
    void storeSlowly(uint64_t address, const void *data, uint64_t bytes);

    std::array<Translation, 1024> recent;
    std::map<uint64_t, Page> pages;
    std::vector<Region> regions;
    uint64_t nextFrame = 0;
    /** Its page stays out of `recent`, so other stores need no check. */
    std::optional<uint64_t> toHost;
    Translation toHostPage;
};

} // namespace model

#endif
