"""Symmetric ciphers, whose kernels follow workloads/harness/kernel.h."""
