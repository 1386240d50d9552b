"""Keeping users' text as text in the formats that would run it."""

import unicodedata

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after a row's \\, a bracket or a star would be read as its argument
        "*": "{*}",
    }
)

# Only what LaTeX has without a package, since a table cannot load one.
_TEXT = {
    "HYPHEN": "-",
    "EN DASH": "--",
    "EM DASH": "---",
    "LEFT SINGLE QUOTATION MARK": "`",
    "RIGHT SINGLE QUOTATION MARK": "'",
    "LEFT DOUBLE QUOTATION MARK": "``",
    "RIGHT DOUBLE QUOTATION MARK": "''",
    "FRACTION SLASH": "/",
    "MINUS SIGN": "$-$",
    "MULTIPLICATION SIGN": r"$\times$",
    "DEGREE SIGN": r"$^\circ$",
    "LATIN SMALL LETTER DOTLESS I": r"\i{}",
    "GREEK SMALL LETTER LAMDA": r"$\lambda$",
    "GREEK CAPITAL LETTER LAMDA": r"$\Lambda$",
}
_COMMANDS = {
    **{"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l"},
    **{"Ł": "L", "§": "S", "†": "dag", "©": "copyright", "£": "pounds", "€": "texteuro"},
}
_MATH = {
    **{"±": "pm", "÷": "div", "·": "cdot", "•": "bullet", "≤": "le", "≥": "ge", "≠": "ne"},
    **{"≈": "approx", "≡": "equiv", "→": "to", "←": "gets", "↔": "leftrightarrow", "∞": "infty"},
    **{"⊕": "oplus", "⊗": "otimes", "≪": "ll", "≫": "gg", "√": "surd", "∈": "in"},
}
_GREEK = "αβγδεζηθικμνξπρστυφχψωΓΔΘΞΠΣΥΦΨΩ"
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)


def csv_cell(value: object) -> object:
    """`value`, behind an apostrophe if a spreadsheet would take it for a formula."""
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return "'" + value
    return value


def latex_text(text: str) -> str:
    """ASCII that pdflatex accepts. A character that it cannot set shows as its code, [U+4E2D]."""
    return "".join(map(_latex_character, unicodedata.normalize("NFC", text)))


def _latex_character(character: str) -> str:
    name = unicodedata.name(character, "")
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character.translate(_LATEX)
    if unicodedata.category(character) == "Cf":  # invisible, such as a soft hyphen
        return ""
    if name in _TEXT:
        return _TEXT[name]
    if character in _COMMANDS:
        return rf"\{_COMMANDS[character]}{{}}"
    if character in _MATH:
        return rf"$\{_MATH[character]}$"
    if character in _GREEK:
        letter = name.split()[-1]
        return rf"$\{letter.title() if character.isupper() else letter.lower()}$"
    parts = unicodedata.normalize("NFKD", character)
    if parts[-1] in _ACCENTS and len(parts) > 1:
        return rf"\{_ACCENTS[parts[-1]]}{{{latex_text(parts[:-1])}}}"
    if unicodedata.normalize("NFC", parts) == character:
        return f"{{[}}U+{ord(character):04X}]"
    form = unicodedata.decomposition(character).split()[0]
    script = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}.get(form, "")
    return f"{script}{{{latex_text(parts)}}}"
