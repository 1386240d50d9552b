/* An observer on the core's other thread, or on another core. It and its
   victim are two processes of this one program, and take turns through a word
   that both have mapped. No secret and no timing passes through that word. */
#include "exported.c"

/* Comes before the plan. `contended` is an address that the observer keeps
   loading while the victim runs, or 0 if it only waits. */
struct meeting
{
    uint32_t mailbox, contended;
};

enum turn
{
    VICTIM_PREPARES,
    OBSERVER_PRIMES,
    VICTIM_RUNS,
    OBSERVER_PROBES
};

enum
{
    LOADS_A_BURST = 16
};

INLINE void
hand_over(volatile uint32_t *mailbox, enum turn turn)
{
    guest_fence();
    *mailbox = turn;
    guest_fence();
}

/* The fence keeps a waiting thread from filling the core with loads. */
INLINE void
wait_for(volatile uint32_t *mailbox, enum turn turn)
{
    while (*mailbox != turn)
        guest_fence();
    guest_fence();
}

/* Loads one address as fast as it can until the victim is done. Returns the
   number of loads. */
INLINE uint32_t
contend(volatile uint32_t *mailbox, uintptr_t address)
{
    uint32_t loads = 0;
    for (; *mailbox != OBSERVER_PROBES; loads += LOADS_A_BURST)
        walk_ways(address, 0, LOADS_A_BURST, 0);
    return loads;
}

/* Writes each sample's output, and no time. */
void
victim_serve(const struct meeting *meeting, size_t unused, uint8_t *record)
{
    const struct plan *const plan = (const struct plan *)(meeting + 1);
    volatile uint32_t *const mailbox = (uint32_t *)(uintptr_t)meeting->mailbox;
    uint8_t *const output = record + plan->output_at;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        if (!guest_read(record, plan->record_bytes))
            return;
        if (plan->prepare.function && sample >= plan->unprepared)
            call(plan->prepare, record, output);
        enter_cache_state(plan, (uintptr_t)record);
        hand_over(mailbox, OBSERVER_PRIMES);
        wait_for(mailbox, VICTIM_RUNS);
        call(plan->victim, record, output);
        hand_over(mailbox, OBSERVER_PROBES);
        wait_for(mailbox, VICTIM_PREPARES);
        guest_write(output, plan->times_at - plan->output_at);
    }
}

/* Writes each sample's times: how long the victim's turn took, and then either
   the probes or the number of loads that were made meanwhile. */
void
observer_watch(const struct meeting *meeting, size_t unused, uint32_t *times)
{
    const struct plan *const plan = (const struct plan *)(meeting + 1);
    volatile uint32_t *const mailbox = (uint32_t *)(uintptr_t)meeting->mailbox;
    const uintptr_t contended = meeting->contended;
    for (uint32_t sample = 0; sample < plan->samples; sample++) {
        wait_for(mailbox, OBSERVER_PRIMES);
        before_victim(plan, sample);
        const unsigned long start = start_timer();
        hand_over(mailbox, VICTIM_RUNS);
        if (contended) {
            const uint32_t loads = contend(mailbox, contended);
            times[0] = stop_timer(start);
            times[1] = loads;
        } else {
            wait_for(mailbox, OBSERVER_PROBES);
            times[0] = stop_timer(start);
            probe(plan, times + 1);
        }
        guest_write(times, plan->times * sizeof *times);
        hand_over(mailbox, VICTIM_PREPARES);
    }
}

/* The control of contention. Its loads do not wait for one another. */
void
control_burst(const uint32_t *address, size_t count)
{
    for (const uintptr_t at = *address; count; count--)
        walk_ways(at, 0, LOADS_A_BURST, 0);
}
