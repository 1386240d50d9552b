"""The driver of symmetric ciphers."""

from paxsim.cipher.calls import probe_calls, secret_sizes
from paxsim.cipher.driver import OPS, check, measure, script_for

__all__ = ["OPS", "check", "measure", "probe_calls", "script_for", "secret_sizes"]
