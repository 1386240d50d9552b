"""The binary curves, whose kernels are in workloads/curves."""
