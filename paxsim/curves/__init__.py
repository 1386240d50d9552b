"""The driver of the binary curves, whose kernels are in workloads/curves."""

from paxsim.curves.driver import OPS, check, measure, probe_calls, script_for, secret_sizes

__all__ = ["OPS", "check", "measure", "probe_calls", "script_for", "secret_sizes"]
