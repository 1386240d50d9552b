/* gem5 hands out physical pages in order, so an address keeps its cache set as long as the image
   is contiguous, or skips a multiple of every cache's size.
   __scratchpad is the scratchpad's address, or 0 to leave the tables in memory.
   __stack_room is the least size of the stack, a power of two. */
ENTRY(_start)

/* Unmapped, on both sides of the stack, so that an overflow faults. */
__guard_bytes = 256M;

PHDRS
{
    code PT_LOAD FLAGS(5);
    tables PT_LOAD FLAGS(6);
    data PT_LOAD FLAGS(6);
    stack PT_LOAD FLAGS(6);
    heap PT_LOAD FLAGS(6);
}

SECTIONS
{
    . = 0x10000;
    __code_start = .;
    .text : { *(.text.start) *(.text .text.*) __code_end = .; } :code

    . = ALIGN(4096);
    __data_start = .;
    .tables (__scratchpad ? __scratchpad : __data_start) : AT(__data_start) {
        __tables_start = .;
        *(SORT_BY_ALIGNMENT(.tables))
        *(SORT_BY_ALIGNMENT(.tables.*))
        . = ALIGN(8);
        __tables_end = .;
        QUAD(0) /* gem5 warns of an empty segment */
    } :tables

    __constants = ALIGN(__data_start + SIZEOF(.tables), 4096);
    . = __constants;
    .rodata : AT(__constants) {
        *(SORT_BY_ALIGNMENT(.rodata*)) *(.srodata*)
        . = ALIGN(8);
        /* Newer versions of picolibc run the first two lists as one. */
        __bothinit_array_start = .;
        __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
        __init_array_start = .; KEEP(*(SORT_BY_INIT_PRIORITY(.init_array*))) __init_array_end = .;
        __bothinit_array_end = .;
        __fini_array_start = .; KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array*))) __fini_array_end = .;
        __constants_end = .;
        QUAD(0) /* an empty section would lose its load address */
    } :data
    .data : { *(.data .data.* .sdata .sdata.*) . = ALIGN(64); }
    .tdata : { __tls_base = .; *(.tdata .tdata.*) }
    .tbss : { *(.tbss .tbss.* .tcommon) }
    .bss : {
        . += SIZEOF(.tbss);
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(256);
        __data_end = .;
    }

    /* A cold run flushes up to __data_end, and of what follows only the parts in use. */
    .buffers : { *(.buffers.messages) *(.buffers .buffers.*) } :data
    /* The stack's top falls just below __data_start in any cache with ways of up to 64 KiB. */
    __stack_top = . + __guard_bytes + __stack_room + 0x20000 + ((__data_start - .) & 0xffff);
    . = ALIGN(4096) + __guard_bytes;
    __stack_bytes = __stack_top - .;
    .stack . : AT(ADDR(.stack)) { . += __stack_bytes; } :stack

    /* The heap is empty unless the program allocates. */
    . += __guard_bytes;
    .heap_break . : AT(ADDR(.heap_break)) { KEEP(*(.heap_break)) } :heap
    .heap ALIGN(256) : { __heap_start = .; *(.heap) __heap_end = .; } :heap

    .work.permutation 0 (INFO) : { *(.work.permutation) }
    /DISCARD/ : { *(.comment .note* .eh_frame) }
}
