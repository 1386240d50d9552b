"""The harness's protocol, and what is learnt by calling a kernel through it."""
