/* For stdio.c and system.c, which give the C library what it expects of an
   operating system. They call nothing in that library: whatever they called
   would be linked into every kernel, and move its code. */
#ifndef PAXSIM_RUNTIME_H
#define PAXSIM_RUNTIME_H

/* Linked only if it is used, and only if the program lacks its own. */
#define ON_DEMAND __attribute__((weak, visibility("hidden")))

#endif
