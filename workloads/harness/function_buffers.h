/* The buffers of a workload with ops, and the untimed calls that fill and read
   them. The code that paxsim/function/glue.py writes includes this, after it
   defines PAXSIM_BUFFER_BYTES and PAXSIM_FRAME_WORDS. */
#include <stddef.h>
#include <stdint.h>

/* Past the program's data, where a cold run flushes only what it is told. */
#define PAXSIM_APART                                                          \
    __attribute__((section(".buffers.function,\"aw\",@nobits#"), aligned(256)))
#define PAXSIM_ENTRY __attribute__((visibility("default"), noinline))

/* The start and length of each pinned span and then a length of 0, each
   buffer's offset, and each size. paxsim/function/layout.py fills it. */
uint32_t paxsim_frame[PAXSIM_FRAME_WORDS] PAXSIM_APART;
uint8_t paxsim_buffers[PAXSIM_BUFFER_BYTES] PAXSIM_APART;
/* What a leakage test puts back into the pinned spans after each setup. */
static uint8_t paxsim_pinned[PAXSIM_BUFFER_BYTES] PAXSIM_APART;

PAXSIM_ENTRY void paxsim_setup(void);

/* Volatile, or the compiler would call the C library's bytewise memcpy. */
static void
paxsim_copy(volatile void *to, const void *from, size_t bytes)
{
    size_t done = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(long) == 0)
        for (; done + sizeof(long) <= bytes; done += sizeof(long))
            *(volatile long *)((uintptr_t)to + done) =
                *(const long *)((uintptr_t)from + done);
    for (; done < bytes; done++)
        ((volatile uint8_t *)to)[done] = ((const uint8_t *)from)[done];
}

PAXSIM_ENTRY void
paxsim_set_frame(const uint32_t *frame)
{
    paxsim_copy(paxsim_frame, frame, sizeof paxsim_frame);
}

/* `in` is an offset of 8 bytes, and then what goes there. */
PAXSIM_ENTRY void
paxsim_write(const uint64_t *in, size_t bytes)
{
    paxsim_copy(paxsim_buffers + *in, in + 1, bytes);
}

PAXSIM_ENTRY void
paxsim_read(const uint64_t *offset, size_t bytes, uint8_t *out)
{
    paxsim_copy(out, paxsim_buffers + *offset, bytes);
}

PAXSIM_ENTRY void
paxsim_pin(void)
{
    for (const uint32_t *span = paxsim_frame; span[1]; span += 2)
        paxsim_copy(paxsim_pinned + span[0], paxsim_buffers + span[0],
                    span[1]);
}

/* Between two samples of a leakage test: hands over the last one's buffers,
   and makes the next one's. */
PAXSIM_ENTRY void
paxsim_next_sample(const uint8_t *in, size_t bytes, uint8_t *out)
{
    paxsim_copy(out, paxsim_buffers, bytes);
    paxsim_copy(paxsim_buffers, in, bytes);
    paxsim_setup();
    for (const uint32_t *span = paxsim_frame; span[1]; span += 2)
        paxsim_copy(paxsim_buffers + span[0], paxsim_pinned + span[0],
                    span[1]);
}
