/* The observer of the test `probe`, which watches every set of L1D. */
#define WATCHES_EVERY_SET
#include "exported.c"
