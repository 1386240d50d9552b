"""Reads the TOML files that users write."""

import re
from pathlib import Path
from typing import Any

from paxsim.errors import UsageError


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib  # gem5's Python may predate it, and needs it only for machine files

    try:
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.{_quoted(text, error)}") from error


def _quoted(text: str, error: Exception) -> str:
    """The line at fault, with escapes that show up a no-break space or a curly quote."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    advice = ' Names and hex go in plain quotes: "00ff".' if re.search(r"=[^\"']*$", line) else ""
    return f" The line is {line[:100]!a}.{advice}" if line else ""
