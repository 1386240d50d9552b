/* A toy authenticated cipher, to be replaced by your own code. It is not
   secure. Keys have 16 bytes, and nonces and tags have 8. */
#include <stddef.h>
#include <stdint.h>

void toy_seal(uint8_t *sealed, uint8_t *tag, const uint8_t *key,
              const uint8_t *nonce, const uint8_t *text, size_t length);

/* Returns 1 if the tag is good, and 0 if it is not. */
int toy_open(uint8_t *text, const uint8_t *key, const uint8_t *nonce,
             const uint8_t *sealed, size_t length, const uint8_t *tag);
