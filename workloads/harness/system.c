/* The heap, the clock and the process. */
#include <stdint.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "guest.h"
#include "runtime.h"

#define HEAP_BYTES (16 << 20)

/* From the linker. The last one's address is its value. */
extern char __heap_start[], __core_mhz[];

/* The end of the part of the heap that is in use. */
char *__heap_break __attribute__((section(".heap_break"))) = __heap_start;

ON_DEMAND void *
sbrk(ptrdiff_t bytes)
{
    static char heap[HEAP_BYTES]
        __attribute__((section(".heap,\"aw\",@nobits#")));
    char *const old = __heap_break;
    if (bytes > heap + HEAP_BYTES - old || bytes < heap - old)
        return (void *)-1;
    __heap_break += bytes;
    return old;
}

/* Simulated time since the run began, so that runs repeat. */
static uint64_t
microseconds(void)
{
    uint64_t cycles = guest_cycles();
#if __riscv_xlen == 32
    uint32_t high, again;
    do {
        __asm__ volatile("rdcycleh %0" : "=r"(high));
        cycles = (uint64_t)high << 32 | guest_cycles();
        __asm__ volatile("rdcycleh %0" : "=r"(again));
    } while (high != again);
#endif
    return cycles / (uintptr_t)__core_mhz;
}

ON_DEMAND clock_t
times(struct tms *used)
{
    _Static_assert(CLOCKS_PER_SEC == 1000000, "a tick is a microsecond");
    const clock_t now = microseconds();
    if (used)
        *used = (struct tms){.tms_utime = now};
    return now;
}

ON_DEMAND int
gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    const uint64_t now = microseconds();
    if (time)
        *time = (struct timeval){now / 1000000, now % 1000000};
    return 0;
}

ON_DEMAND int
clock_gettime(clockid_t clock, struct timespec *time)
{
    const uint64_t now = microseconds();
    *time = (struct timespec){now / 1000000, now % 1000000 * 1000};
    return 0;
}

/* abort(), and so a failed assert(), ends the program as a shell reports it.
 */
ON_DEMAND pid_t
getpid(void)
{
    return 1;
}

ON_DEMAND int
kill(pid_t process, int signal)
{
    _exit(128 + signal);
}
