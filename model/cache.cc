#include "cache.hh"

#include <cstdlib>
#include <utility>

#include "memory.hh"

namespace model
{

Cache::Cache(const Parameters &machine, const std::string &level,
             std::string statName, Cache *next)
    : latency(machine.number(level + ".latency")),
      statName(std::move(statName)), next(next),
      memoryLatency(machine.number("memory.latency")),
      ways(machine.number(level + ".assoc")),
      lineBits(__builtin_ctzll(machine.number("cache.line"))),
      lru(machine.text(level + ".replacement") == "lru"),
      random(machine.text(level + ".replacement") == "random"),
      tagged(machine.text(level + ".prefetcher") == "tagged"),
      strided(machine.text(level + ".prefetcher") == "stride"),
      defence(machine, level, lineBits),
      lines(machine.number(level + ".size") >> lineBits),
      setMask(lines.size() / ways - 1), mshrs(machine.number(level + ".mshrs"))
{
}

uint64_t
Cache::slowAccess(Line *line, const Access &access, uint64_t cycle)
{
    if (!line && rescue(access.address, cycle))
        return cycle + latency;
    const bool miss = !line || line->arrival > cycle;
    if (line) {
        // Accesses come in program order. This one may be the first in time.
        line->arrival = std::min(line->arrival, cycle + line->missCycles);
        touch(*line);
    } else {
        line = &fill(access, cycle, mshrs.next());
    }
    misses += miss;
    line->dirty |= access.write;
    line->prefetched = false;
    const uint64_t answer = miss ? line->arrival : cycle + latency;
    if (tagged || strided)
        prefetchAfter(access, cycle);
    return answer;
}

/**
 * Whether the line is a victim that has not left yet. gem5 chooses a victim
 * only when the data arrive, so under LRU this use makes it choose another.
 */
bool
Cache::rescue(uint64_t address, uint64_t cycle)
{
    const uint64_t number = address >> lineBits;
    Line *set = setOf(number);
    Line *pending = std::find_if(set, set + ways, [=](const Line &line) {
        return line.displaced == number && line.arrival > cycle;
    });
    if (pending == set + ways)
        return false;
    if (lru && oldestFor(number, pending)) {
        touch(*pending);
        pending->displaced = replace(address, pending->arrival).displaced;
        touch(*pending);
    }
    return true;
}

uint64_t
Cache::occupyMshr(uint64_t cycle, uint64_t duration)
{
    cycle = admit(cycle);
    mshrs.occupy(mshrs.next(), cycle, cycle + duration);
    return cycle + duration;
}

Cache::Line &
Cache::fill(const Access &access, uint64_t cycle, Stretch &mshr)
{
    const uint64_t asked = cycle + latency;
    uint64_t arrival =
        next ? next->access({access.address, access.pc, false}, asked)
             : asked + memoryLatency;
    const bool dirty = next && next->handUp(access.address, asked, arrival);
    mshrs.occupy(mshr, cycle, arrival);
    Line &line = replace(access.address, arrival);
    line.dirty = dirty;
    line.arrival = arrival;
    line.missCycles = arrival - cycle;
    return line;
}

/**
 * Returns whether the line that goes up is dirty. In gem5 it stays so, and is
 * written back at each eviction; a read that follows closely waits for that.
 */
bool
Cache::handUp(uint64_t address, uint64_t asked, uint64_t &answer)
{
    Line *line = find(address);
    if (!line)
        return false;
    if (line->written > asked + latency)
        answer = std::max(answer, line->written + latency);
    return std::exchange(line->dirty, false);
}

/** Of the places that the defence lets that line take. Null if none. */
Cache::Line *
Cache::oldestFor(uint64_t number, const Line *except)
{
    Line *set = setOf(number), *oldest = nullptr;
    for (unsigned way = 0; way < ways; way++) {
        Line *line = set + way;
        if (line != except && (!oldest || line->age < oldest->age) &&
            defence.allows(number, line->number, way, ways))
            oldest = line;
    }
    return oldest;
}

/** paxsim has checked that no set can be wholly locked. */
Cache::Line &
Cache::replace(uint64_t address, uint64_t cycle)
{
    const uint64_t number = address >> lineBits;
    Line *set = setOf(number), *victim = oldestFor(number);
    if (victim->number != NoLine) {
        for (bool drawn = !random; !drawn;) {
            randomState = randomState * 6364136223846793005 + 1;
            const unsigned way = (randomState >> 33) % ways;
            victim = set + way;
            drawn = defence.allows(number, victim->number, way, ways);
        }
        if (next)
            next->acceptEviction(victim->number << lineBits, victim->dirty,
                                 cycle);
    }
    return *victim = {number, ++clock, 0, victim->number};
}

/** In gem5 even a clean eviction counts as a use of the line below. */
void
Cache::acceptEviction(uint64_t address, bool dirty, uint64_t cycle)
{
    if (Line *line = find(address)) {
        touch(*line);
        line->dirty |= dirty;
        // The tags, and then the data.
        if (dirty && cycle != 0)
            line->written = cycle + 2 * latency;
    } else if (dirty) {
        replace(address, cycle).dirty = true;
    }
}

bool
Cache::clean(uint64_t address, bool invalidate)
{
    Line *line = find(address);
    if (!line)
        return false;
    const bool wasDirty = std::exchange(line->dirty, false);
    if (invalidate)
        *line = {};
    return wasDirty;
}

/** The stride to prefetch along, of at least a line, or 0 if unsure. */
int64_t
Cache::learnStride(const Access &access)
{
    constexpr unsigned Confident = 4, Certain = 7;
    Stream &stream = streams[access.pc / 4 % streams.size()];
    if (stream.pc != access.pc) {
        stream = {access.pc, access.address, 0, Confident};
        return 0;
    }
    const int64_t stride =
        access.address - std::exchange(stream.address, access.address);
    if (stride == stream.stride && stride != 0)
        stream.confidence += stream.confidence < Certain;
    else
        stream.confidence -= stream.confidence > 0;
    if (stream.confidence < Confident) {
        stream.stride = stride;
        return 0;
    }
    const int64_t length = std::max<int64_t>(std::abs(stride), 1 << lineBits);
    return stride < 0 ? -length : length;
}

/** Follows a miss, or the first use of a prefetched line. */
void
Cache::prefetchAfter(const Access &access, uint64_t cycle)
{
    const unsigned degree = tagged ? 2 : 4;
    const int64_t stride = tagged      ? 1 << lineBits
                           : access.pc ? learnStride(access)
                                       : 0;
    for (unsigned ahead = 1; stride != 0 && ahead <= degree; ahead++) {
        const uint64_t address = access.address + ahead * stride;
        if ((address ^ access.address) >= Memory::PageBytes || find(address))
            continue;
        if (Stretch *mshr = mshrs.nextForPrefetch())
            fill({address, access.pc, false}, std::max(cycle, mshr->until),
                 *mshr)
                .prefetched = true;
    }
}

void
Cache::dumpStats(StatsDump &dump) const
{
    for (const char *requests : {".demand", ".overall"}) {
        const std::string name = statName + requests;
        dump.count(name + "Hits::total", accesses - misses, "Hits");
        dump.count(name + "Misses::total", misses, "Misses");
        dump.count(name + "Accesses::total", accesses, "Accesses");
        dump.ratio(name + "MissRate::total", misses, accesses,
                   "Misses an access");
    }
}

} // namespace model
