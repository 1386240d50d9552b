"""Writes the C that wraps an op's `call` and `setup`, with the manifest's lines for messages."""

from collections.abc import Sequence
from pathlib import Path

from paxsim.function.layout import pin_words, timed_call
from paxsim.function.signature import Signature
from paxsim.util.cache import cached_folder, digest
from paxsim.workload.catalog import MANIFEST, Variant
from paxsim.workload.places import Keys, line_of

# Older compilers only warn of these, and the call would then do something else than it says.
_ERRORS = ("implicit-function-declaration", "int-conversion")


def glue_source(signature: Signature, variant: Variant, image_bytes: int) -> Path:
    """Sizes are read at run time, so the compiler cannot fit the code to one of them."""
    first = pin_words(signature)
    values = [f"uint8_t *const {name} = paxsim_buffers + " for name in signature.buffers]
    values += [f"const size_t {name} = " for name in signature.sizes]
    variables = " ".join(f"{start}paxsim_frame[{at}];" for at, start in enumerate(values, first))
    lines = [
        f"#define PAXSIM_BUFFER_BYTES {1 << (image_bytes - 1).bit_length()}",
        f"#define PAXSIM_FRAME_WORDS {first + len(values)}",
        '#include "function_buffers.h"',
        "#include <string.h>",
    ]
    for header in variant.headers:
        lines += [_from(variant.folder / MANIFEST, ["headers"]), f'#include "{header.strip("<>")}"']
    lines += [f'#pragma GCC diagnostic error "-W{name}"' for name in _ERRORS]
    lines += ['#pragma GCC diagnostic ignored "-Wunused-variable"']
    for function, key in (("paxsim_setup", "setup"), (timed_call(signature).function, "call")):
        lines += _function(signature, function, key, variables)
    text = "\n".join([*lines, ""]).encode(errors="surrogateescape")
    folder = cached_folder("glue", digest(text), lambda draft: (draft / "op.c").write_bytes(text))
    return folder / "op.c"


def _function(signature: Signature, function: str, key: str, variables: str) -> Sequence[str]:
    keys, code = (*signature.keys, key), getattr(signature.op, key)
    start = _from(signature.manifest, keys)
    # TOML drops the line break after the quotes that open a string of several lines.
    written = signature.manifest.read_text(encoding="utf-8-sig").split("\n")
    opens = written[line_of(signature.manifest, keys) - 1].rstrip().endswith(('= """', "= '''"))
    head = f"PAXSIM_ENTRY void {function}(void) {{ {variables} {{"
    return [start, head, start, "\n" * opens + code, start, ";}}"]


def _from(manifest: Path, keys: Keys) -> str:
    quoted = str(manifest).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'#line {line_of(manifest, keys)} "{quoted}"'
