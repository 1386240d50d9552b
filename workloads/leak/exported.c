/* The observer, kept by the linker even when the kernel's symbols are hidden.
 */
#pragma GCC visibility push(default)
#include "observer.c"
