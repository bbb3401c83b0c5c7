"""The Unicode functions that the core borrows from its host."""

import unicodedata


def compose(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    return compose(unicodedata.normalize("NFD", text).casefold())


def width(text: str) -> int:
    """Columns on a terminal: none for a combining mark or format code, two for a wide character."""
    return sum(
        2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
        for character in compose(text)
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
