/* The standard streams, which are the only files. They are unbuffered, so
   that a crash loses no output. */
#include <stdio.h>
#include <unistd.h>

#include "guest.h"
#include "runtime.h"

static int
put(char c, FILE *stream)
{
    guest_transfer(GUEST_WRITE, stream == stderr ? 2 : 1, &c, 1);
    return (unsigned char)c;
}

static int
get(FILE *stream)
{
    unsigned char c;
    return guest_read(&c, 1) ? c : _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
static FILE errors = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
ON_DEMAND FILE *const stdin = &console;
ON_DEMAND FILE *const stdout = &console;
ON_DEMAND FILE *const stderr = &errors;

ON_DEMAND ssize_t
read(int file, void *buffer, size_t bytes)
{
    return file == 0 ? guest_transfer(GUEST_READ, file, buffer, bytes) : -1;
}

ON_DEMAND ssize_t
write(int file, const void *buffer, size_t bytes)
{
    if (file != 1 && file != 2)
        return -1;
    return guest_transfer(GUEST_WRITE, file, buffer, bytes);
}

ON_DEMAND int
close(int file)
{
    return file >= 0 && file <= 2 ? 0 : -1;
}

ON_DEMAND int
isatty(int file)
{
    return 0;
}

ON_DEMAND int
open(const char *path, int flags, ...)
{
    return -1;
}

ON_DEMAND off_t
lseek(int file, off_t offset, int origin)
{
    return -1;
}

struct stat;

ON_DEMAND int
fstat(int file, struct stat *status)
{
    return -1;
}

ON_DEMAND int
unlink(const char *path)
{
    return -1;
}
