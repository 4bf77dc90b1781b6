"""Bytes to text."""

import codecs
import json
from contextlib import suppress

from .._mistake import Mistake, option
from ._rows import from_the_extra


def encoding_of(start: bytes, given: str | None, name: str, notes: list[str]) -> str:
    """The encoding of what begins with these bytes. A guess is said in `notes`.

    >>> encoding_of("é".encode("utf-16"), None, "a file", [])
    'utf-16'
    """
    if given:
        try:
            b"a".decode(given, "ignore")
        except LookupError:
            raise Mistake(f"{option('encoding')} {given!r} is not an encoding of text.") from None
        return "utf-8-sig" if codecs.lookup(given).name == "utf-8" else given
    with suppress(UnicodeError):  # Unicode needs no extra.
        codecs.getincrementaldecoder(unicode := json.detect_encoding(start))().decode(start)
        return unicode
    chardet = from_the_extra("chardet", f"Guessing the encoding of {name}")
    guess = (
        chardet.detect(start, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"] or "utf-8"
    )
    if not guess.lower().startswith("utf"):
        notes.append(
            f"{name} is not Unicode, and was read as {guess}. If that guess is wrong, name its "
            f"encoding with {option('encoding')}."
        )
    return str(guess)
