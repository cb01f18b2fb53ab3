"""Tidying what was typed."""

import unicodedata

LOOKALIKES = dict.fromkeys("×✕✖⨯·⋅∙∗", "*") | dict.fromkeys("÷∕⁄", "/") | {"−": "-", "➖": "-"}


def fold(text: str) -> str:
    """Plain lower case, one character for one, so that offsets still fit the text as typed."""
    return text.lower() if text.isascii() else "".join(map(fold_character, text))


def fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    if category == "Cf" or character == "\N{VARIATION SELECTOR-16}":  # Invisible, often pasted.
        return " "
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # Full-width forms only: folding everything would read 2d6² as 2d62.
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    return LOOKALIKES.get(character, character.lower()[0])
