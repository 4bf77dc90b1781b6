"""Bytes to text."""

import codecs
import json

from .._mistake import Mistake, option
from ._rows import from_the_extra


def encoding_of(start: bytes, given: str | None, name: str, notes: list[str]) -> str:
    """The encoding of what begins with these bytes. A guess is said in `notes`.

    >>> encoding_of("é".encode("utf-16"), None, "a file", [])
    'utf-16'
    """
    try:
        unicode = json.detect_encoding(start)
        b"a".decode(given or unicode, "ignore")  # "hex" is a codec, but not of text
        text = codecs.getincrementaldecoder(given or unicode)("replace").decode(start)
    except (LookupError, UnicodeError) as error:
        raise Mistake(
            f"{option('encoding')} {given!r} is not an encoding of {name}: {error}."
        ) from None
    if given:
        return "utf-8-sig" if codecs.lookup(given).name == "utf-8" else given
    # Unicode needs no extra. It may have a few broken bytes, as where a line was cut off.
    if 4 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        return unicode
    chardet = from_the_extra("chardet", f"Reading {name} without {option('encoding')}")
    guess = (
        chardet.detect(start, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"] or "utf-8"
    )
    if not guess.lower().startswith("utf"):
        notes.append(
            f"{name} is not Unicode, and was read as {guess}. If that guess is wrong, name its "
            f"encoding with {option('encoding')}."
        )
    return str(guess)
