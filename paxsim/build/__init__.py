"""The RISC-V toolchain: from sources to a program."""
