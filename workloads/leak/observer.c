/* The observer. For each record on standard input it sets up the cache, calls
   the victim, and writes the victim's output and its own timings. It learns of
   the cache only through rdcycle. paxsim/leak/observer.py is its other half.
 */
#include "guest.h"

#define INLINE static inline __attribute__((always_inline))

typedef void function_t(const uint8_t *in, size_t count, uint8_t *out);

enum watch
{
    WATCH_NOTHING,
    PRIME_PROBE,
    FLUSH_RELOAD,
    EVICT_TIME,
    EVERY_SET
};

/* function(record + offset, count, output) */
struct step
{
    uint32_t function, offset, count;
};

struct plan
{
    uint32_t samples, record_bytes, output_at, times_at, times, unprepared;
    struct step prepare, victim;
    uint32_t line_bytes, cold, stack_bytes, spans, working_set,
        working_set_bytes;
    uint32_t watch, ways, way_bytes, passes, samples_a_turn, lines;
    /* The lines to reload, or the first line of each eviction set. Then the
       start and end of each span of the victim's data. */
    uint32_t line[];
};

INLINE uintptr_t
load(uintptr_t address)
{
    return *(const volatile uint8_t *)address;
}

/* Minor needs the fence after the counter, or it starts loads early. */
INLINE unsigned long
start_timer(void)
{
    guest_fence();
    const unsigned long start = guest_cycles();
    guest_fence();
    return start;
}

INLINE uint32_t
stop_timer(unsigned long start)
{
    guest_fence();
    return guest_cycles() - start;
}

INLINE uint32_t
walk_ways(uintptr_t address, intptr_t step, const int ways, const int timed)
{
    const unsigned long start = timed ? start_timer() : 0;
#pragma GCC unroll 64
    for (int way = 0; way < ways; way++, address += step)
        load(address);
    return timed ? stop_timer(start) : 0;
}

/* Straight-line code for each associativity: past a loop's end, O3 would load
   one more line of the set. A switch would read its jump table instead. */
INLINE uint32_t
walk_set(uintptr_t address, intptr_t step, unsigned ways, const int timed)
{
#define IF_WAYS(n) ways &n ? walk_ways(address, step, n, timed):
    return IF_WAYS(2) IF_WAYS(4) IF_WAYS(8) IF_WAYS(16) IF_WAYS(32) IF_WAYS(64)
        walk_ways(address, step, 1, timed);
}

INLINE void
flush(uintptr_t start, uintptr_t end, size_t line_bytes)
{
    for (uintptr_t at = start & -line_bytes; at < end; at += line_bytes)
        guest_flush_line((const void *)at);
}

INLINE void
enter_cache_state(const struct plan *plan, uintptr_t record)
{
    const size_t line_bytes = plan->line_bytes;
    if (plan->cold) {
        uintptr_t stack;
        __asm__("mv %0, sp" : "=r"(stack));
        guest_fence();
        flush(record, record + plan->times_at, line_bytes);
        flush(stack - plan->stack_bytes, stack, line_bytes);
        const uint32_t *span = plan->line + plan->lines;
        for (uint32_t left = plan->spans; left; left--, span += 2)
            flush(span[0], span[1], line_bytes);
    }
    const uintptr_t end = plan->working_set + plan->working_set_bytes;
    for (uintptr_t at = plan->working_set; at < end; at += line_bytes)
        load(at);
}

#ifdef WATCHES_EVERY_SET
/* The observer's own data would evict what it has primed. So it reads no list
   of lines, and keeps each time in the set that it has just probed. */
INLINE void
before_victim(const struct plan *plan, uint32_t sample)
{
    const intptr_t step = plan->way_bytes, line_bytes = plan->line_bytes;
    const uintptr_t first = plan->line[0], end = first - step;
    const unsigned ways = plan->ways;
    for (uint32_t pass = plan->passes; pass; pass--) {
        guest_fence();
        for (uintptr_t line = first; line != end; line -= line_bytes)
            walk_set(line, step, ways, 0);
    }
}

INLINE void
probe(const struct plan *plan, uint32_t *times)
{
    const intptr_t step = plan->way_bytes, line_bytes = plan->line_bytes;
    const uintptr_t first = plan->line[0], end = first - step;
    const unsigned ways = plan->ways;
    for (uintptr_t line = first; line != end; line -= line_bytes)
        *(uint32_t *)line = walk_set(line + (ways - 1) * step, -step, ways, 1);
    for (uintptr_t line = first; line != end; line -= line_bytes)
        *times++ = *(const uint32_t *)line;
}
#else
static void
fill_sets(const struct plan *plan, const uint32_t *line, size_t lines)
{
    for (uint32_t pass = plan->passes; pass; pass--) {
        guest_fence();
        for (size_t i = 0; i < lines; i++)
            walk_set(line[i], plan->way_bytes, plan->ways, 0);
    }
}

INLINE void
before_victim(const struct plan *plan, uint32_t sample)
{
    if (plan->watch == PRIME_PROBE) {
        fill_sets(plan, plan->line, plan->lines);
    } else if (plan->watch == EVICT_TIME) {
        const uint32_t turn = sample / plan->samples_a_turn % plan->lines;
        fill_sets(plan, plan->line + turn, 1);
    } else if (plan->watch == FLUSH_RELOAD) {
        for (uint32_t i = 0; i < plan->lines; i++)
            guest_flush_line((const void *)(uintptr_t)plan->line[i]);
    }
}

/* Backwards through each set, so that a miss evicts the victim's line and not
   the observer's next. A reload is the probe of one way. */
INLINE void
probe(const struct plan *plan, uint32_t *times)
{
    const intptr_t step = plan->way_bytes;
    const unsigned ways = plan->ways;
    for (uint32_t i = 0; i + 1 < plan->times; i++)
        times[i] = walk_set(plan->line[i] + (ways - 1) * step, -step, ways, 1);
}
#endif

INLINE uint32_t
call(const struct step step, const uint8_t *record, uint8_t *output)
{
    const unsigned long start = start_timer();
    ((function_t *)(uintptr_t)step.function)(record + step.offset, step.count,
                                             output);
    return stop_timer(start);
}

/* Every sample passes through the same few lines of `record`, so the stream of
   samples evicts nothing. */
void
observer_run(const struct plan *plan, size_t unused, uint8_t *record)
{
    uint8_t *const output = record + plan->output_at;
    uint32_t *const times = (uint32_t *)(record + plan->times_at);
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        if (!guest_read(record, plan->record_bytes))
            return;
        if (plan->prepare.function && sample >= plan->unprepared)
            call(plan->prepare, record, output);
        enter_cache_state(plan, (uintptr_t)record);
        before_victim(plan, sample);
        times[0] = call(plan->victim, record, output);
        probe(plan, times + 1);
        guest_write(output, (uint8_t *)(times + plan->times) - output);
    }
}

/* Two pages that only the control touches. */
uint8_t control_memory[8192];

/* The victim that is known to leak: it loads the addresses that it is given,
   each after the one before. */
void
control_load(const uint32_t *addresses, size_t count)
{
    uintptr_t zero = 0;
    for (size_t i = 0; i < count; i++) {
        zero = load(addresses[i] + zero);
        __asm__("andi %0, %0, 0" : "+r"(zero));
    }
}

void
control_flush(const uint32_t *addresses, size_t count)
{
    for (size_t i = 0; i < count; i++)
        guest_flush_line((const void *)(uintptr_t)addresses[i]);
}
