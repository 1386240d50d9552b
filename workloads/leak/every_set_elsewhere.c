/* The observer of the test `probe`, on another thread or core. */
#define WATCHES_EVERY_SET
#include "elsewhere.c"
