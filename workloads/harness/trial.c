/* `paxsim doctor` runs this. It prints 42 if constructors, the heap and the
   streams work with the toolchain's C library. */
#include <stdio.h>
#include <stdlib.h>

static int *answer;

__attribute__((constructor)) static void
prepare(void)
{
    answer = malloc(sizeof *answer);
    *answer = atoi("42");
}

int
main(void)
{
    printf("%d\n", answer ? *answer : 0);
    return 0;
}
