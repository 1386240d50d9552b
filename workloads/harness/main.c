/* The harness of every workload. It reads calls from standard input, times
   each, and writes back the counts and the output. paxsim/guest/harness.py is
   its other half.

   The host fills and checks the guards around each buffer. System calls move
   them, which costs no simulated access and leaves the caches as they were. */
#include "timed_call.h"

#define BUFFER_BYTES (64 << 10)
#define MAX_DISTURB_BYTES (2 << 20)
#define MAX_SPANS 64
/* Also the longest cache line. */
#define GUARD_BYTES 256
/* Keeps the first bytes of the input and the output in different sets. */
#define BUFFER_SKEW 1024
/* The kernel's stack starts below the harness's frames and a guard. */
#define KERNEL_STACK (__stack_top - 512 - GUARD_BYTES)
#define FLUSHED_STACK_BYTES 2048

struct request
{
    uint32_t function, count, in_bytes, out_bytes, iv_bytes, guard_bytes;
    uint32_t line_bytes, flush, spans, disturb_bytes, stats;
};

struct reply
{
    uint64_t cycles, instructions, changed_registers;
};

#define BUFFER(name)                                                          \
    __attribute__((section(name ",\"aw\",@nobits#"), aligned(GUARD_BYTES)))

static struct
{
    uint8_t guard[GUARD_BYTES];
    uint8_t in[BUFFER_BYTES + BUFFER_SKEW], out[BUFFER_BYTES + BUFFER_SKEW];
    uint8_t iv[BUFFER_BYTES + GUARD_BYTES];
} messages BUFFER(".buffers.messages");
static uint8_t working_set[MAX_DISTURB_BYTES] BUFFER(".buffers.working_set");

/* Apart from the kernel's data, so that no flushed line comes back early. */
static struct
{
    struct timed_call call;
    struct request request;
    struct
    {
        uint32_t start, bytes;
    } spans[MAX_SPANS];
} harness BUFFER(".buffers.harness");

extern uint8_t __data_start[], __data_end[], __stack_top[];
extern uint8_t __heap_start[] __attribute__((weak));
extern char *__heap_break __attribute__((weak));

void
harness_nothing(void)
{
}

static inline void
flush(uintptr_t start, size_t bytes)
{
    const size_t line = harness.request.line_bytes;
    for (uintptr_t at = start & -line; at < start + bytes; at += line)
        guest_flush_line((const void *)at);
}

static inline void
flush_kernel_data(void)
{
    const uintptr_t heap = (uintptr_t)__heap_start;
    const size_t heap_bytes =
        &__heap_break && __heap_break ? (uintptr_t)__heap_break - heap : 0;
    guest_fence();
    flush(heap, heap_bytes);
    flush((uintptr_t)__data_start, __data_end - __data_start);
    flush((uintptr_t)messages.in, harness.request.in_bytes);
    flush((uintptr_t)messages.out, harness.request.out_bytes);
    flush((uintptr_t)messages.iv, harness.request.iv_bytes);
    flush((uintptr_t)KERNEL_STACK - FLUSHED_STACK_BYTES, FLUSHED_STACK_BYTES);
    for (size_t i = 0; i < harness.request.spans; i++)
        flush(harness.spans[i].start, harness.spans[i].bytes);
}

static inline void
disturb(size_t bytes, size_t line)
{
    for (size_t offset = 0; offset < bytes; offset += line)
        (void)((volatile uint8_t *)working_set)[offset];
}

/* Moves the buffers and their guards, in the order of paxsim/guest/harness.py.
 */
static inline void
transfer_buffers(long call, size_t in_bytes, size_t out_bytes)
{
    const size_t guard = harness.request.guard_bytes;
    const size_t iv_bytes = harness.request.iv_bytes;
    const struct
    {
        uintptr_t start;
        size_t bytes;
    } parts[] = {
        {(uintptr_t)messages.in - guard, in_bytes + 2 * guard},
        {(uintptr_t)messages.out - guard, out_bytes + 2 * guard},
        {(uintptr_t)messages.iv - guard, iv_bytes ? iv_bytes + 2 * guard : 0},
        {(uintptr_t)KERNEL_STACK, guard},
    };
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (call == GUEST_READ)
            guest_read((void *)parts[i].start, parts[i].bytes);
        else
            guest_write((void *)parts[i].start, parts[i].bytes);
    }
}

int
main(void)
{
    const struct request *request = &harness.request;
    harness.call.in = (uintptr_t)messages.in;
    harness.call.out = (uintptr_t)messages.out;
    harness.call.iv = (uintptr_t)messages.iv;
    harness.call.stack = (uintptr_t)KERNEL_STACK;
    while (guest_read(&harness.request, sizeof harness.request)) {
        guest_read(harness.spans, request->spans * sizeof harness.spans[0]);
        transfer_buffers(GUEST_READ, request->in_bytes,
                         request->guard_bytes ? request->out_bytes : 0);
        harness.call.function = request->function;
        harness.call.count = request->count;
        harness.call.stats = request->stats;
        if (request->flush)
            flush_kernel_data();
        disturb(request->disturb_bytes, request->line_bytes);

        TIMED_CALL(harness.call);

        const struct reply reply = {harness.call.cycles,
                                    harness.call.instructions,
                                    harness.call.changed};
        guest_write(&reply, sizeof reply);
        transfer_buffers(GUEST_WRITE,
                         request->guard_bytes ? request->in_bytes : 0,
                         request->out_bytes);
    }
    return 0;
}
