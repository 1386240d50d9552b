#include <stddef.h>
#include <stdint.h>

/* SipHash-2-4. The key and the message must be aligned to 8 bytes. */
uint64_t siphash(const uint8_t *key, const uint8_t *message, size_t length);
