"""The short text that a reply states as its answer."""

from ...core._record import loadable
from ...core._regex import regex
from ...core._step import Reading, not_text, reads_with
from .._pick import stripped
from . import _phrases as phrases
from ._kind import HEDGE, Found, Kind
from ._reading import read
from ._reply import Reply
from ._sentences import Sentence, sentence_end
from ._statements import BOX, HASHES, PHRASE_AFTER, Statement

_WRAPPERS = [
    *((mark, mark) for mark in ("***", "**", "__", "$$", "$", "```", "`", '"', "'", "*", "_")),
    *(("\\(", "\\)"), ("\\[", "\\]"), ("“", "”"), ("‘", "’"), ("«", "»"), ("「", "」"), ("„", "“")),
    *((f"\\{style}{{", "}") for style in ("text", "textbf", "mathbf", "mathrm")),
]
_MAX_WRAPPERS = 6
_OPENERS = regex(r"""(?:\*{1,3}|__|-?\\?\$|`|\\[(\[]|\\(?:text|math)\w{0,2}\{){0,6}\Z""")
_CLOSERS = regex(r"(?:\*{1,3}|__|\$|`|\\\)){0,3}")
_REASONS = regex(
    r",? +(?:because|since)\b|, +(?:as|which|so|but|and (?:it|this|that|i|we))\b"
    r"|,? *(?:です|である|となります|입니다|이다)|,(?=因为)"
)
_NEW_SENTENCE = regex(
    r"\s*(?:\Z|(?:th(?:e|is|at|ere|ese|ey|us|erefore)|it|i|we|so|in|to|as|because|since|wait|option"
    r"|let|here|note|if|but|or|however)\b)"
)
_ANNOUNCES = regex(
    r"(?:(?:therefore|thus|clearly|simply|indeed|definitely|probably),? +"
    r"|(?:option|choice) +(?=\(?[a-z]\b))*"
)
_PLACEHOLDER = regex(r"[<\[](?:your |the )?(?:final )?(?:answer|number|letter)(?: here)?[>\]]")
_FEW_WORDS = r"(?:[^\s=<>]+ +){0,2}[^\s=<>]+"
_ALTERNATIVES = regex(
    rf"either\b|{_FEW_WORDS} +{phrases.OR} +(?!more|less|fewer|so\b){_FEW_WORDS}\Z|\w{{1,8}}或者?\w"
)
_BARE_VALUE = regex(r"(?:[-+]?\d[\d,]*(?:[./]\d+)?%?|\(?[A-J]\)?|(?i:yes|no|true|false))")
_FENCED = regex(r"```\w*\s*?\n([^`]+)```")
_PARAGRAPH = regex(r"(?:[^\s][^\n]{0,400}(?:\n|\Z)){1,100}")
_KEEPS_ITS_DOT = regex(r"(?:\.|\b[A-Za-z]\.[A-Za-z])\.\Z")  # "...", "U.S."
_UNCLOSED = regex(r"\\boxed|\\fbox|<answer>")


class _Texts(Kind[str]):
    missing = "the reply states no answer"

    def stated(self, reply: Reply, statement: Statement) -> Found[str]:
        _, start, end, rule = statement
        if not statement.is_enclosed and (block := _block(reply, statement)):
            return stripped(reply.raw, *block, "")
        if not statement.is_enclosed:
            if rule not in (HASHES, PHRASE_AFTER):
                end = _value_end(reply, start, end)
            announced = _ANNOUNCES.match(reply.lower, _skip_spaces(reply, start, end), end)
            assert announced
            words = announced.end()
            says_how = (
                phrases.NOT_A_VALUE.match(reply.lower, words, end)
                and ":" not in reply.lower[statement.at : words]
            )
            if (
                says_how
                or _PLACEHOLDER.match(reply.lower, words)
                or _UNCLOSED.search(reply.raw, start, end)
            ):
                return None
            if phrases.ABSTAINS.match(reply.lower, words, end) or phrases.REFUSES.find(
                reply, words, end
            ):
                return None
            if _ALTERNATIVES.match(reply.lower[words : min(end, words + 120)].rstrip(" .")):
                return HEDGE
            start = _with_openers(reply, words)
        start, end = _unwrapped(reply.raw, start, end, drop_full_stop=rule != BOX)
        return (reply.raw[start:end], start, end, "") if start < end else None

    def alone(self, reply: Reply, start: int, end: int) -> Found[str]:
        return None

    def opening(self, reply: Reply, said: list[Sentence]) -> Found[str]:
        """A first line that is a bare number, label, yes or no. Other prose states nothing."""
        start, end, listed = said[0]
        if listed or (said[1:] and "\n" not in reply.raw[end : said[1].start]):
            return None
        start, end = _unwrapped(reply.raw, _with_openers(reply, start), end, drop_full_stop=True)
        is_bare = _BARE_VALUE.fullmatch(reply.plain, start, end)
        return (reply.raw[start:end], start, end, "") if is_bare else None

    def rivals(self, reply: Reply, found: Reading[str], start: int, end: int) -> bool:
        return 0 < len(reply.lower[start:end].split()) <= 3


def _block(reply: Reply, statement: Statement) -> tuple[int, int] | None:
    """A value of several lines, below its phrase: a code block, or the rows of a grid."""
    line = reply.raw.rfind("\n", statement.at, statement.start) + 1
    if not line:
        return None
    fence = reply.raw.rfind("```", statement.at, statement.start)
    if fence >= 0 and (body := _FENCED.match(reply.raw, fence)):
        return body.span(1)
    lines = _PARAGRAPH.match(reply.raw, line)
    rows = [row.strip() for row in lines[0].splitlines()] if lines else []
    return lines.span() if lines and rows[1:] and len(set(map(len, rows))) == 1 else None


def _skip_spaces(reply: Reply, start: int, end: int) -> int:
    return end - len(reply.lower[start:end].lstrip())


def _with_openers(reply: Reply, start: int) -> int:
    """Where a value starts, with the wrappers and signs that the plain view has blanked."""
    start += reply.raw.startswith("$", start)
    openers = _OPENERS.search(reply.raw, max(start - 24, 0), start)
    return openers.start() if openers else start


def _value_end(reply: Reply, start: int, end: int) -> int:
    """Where a value ends: past an initial such as "J. K.", and before its reasons."""
    for _ in range(4):
        is_initial = (
            reply.plain[end - 2 : end - 1].isupper()
            and not reply.plain[end - 3 : end - 2].isalpha()
        )
        if not (is_initial and reply.plain.startswith(". ", end - 1)) or _NEW_SENTENCE.match(
            reply.lower, end
        ):
            break
        end = sentence_end(reply, end, min(len(reply.raw), end + 200))
    reasons = _REASONS.search(reply.lower, start, end)
    if reasons:
        end = reasons.start()
    closers = _CLOSERS.match(reply.raw, end)
    return closers.end() if closers else end


def _unwrapped(text: str, start: int, end: int, drop_full_stop: bool) -> tuple[int, int]:
    """A value without the pairs around it and its closing full stop.

    >>> _unwrapped('**"a."**.', 0, 9, drop_full_stop=True)
    (3, 4)
    """
    for _ in range(_MAX_WRAPPERS):
        value = text[start:end]
        start += len(value) - len(value.lstrip())
        value = value.strip()
        if (
            drop_full_stop
            and value.endswith((".", "。", "．"))
            and not _KEEPS_ITS_DOT.search(value[-6:])
        ):
            value = value[:-1].rstrip()
        end = start + len(value)
        for opener, closer in _WRAPPERS:
            inside = value[len(opener) : -len(closer)]
            if (
                value.startswith(opener)
                and value.endswith(closer)
                and inside
                and closer not in inside
            ):
                start, end = start + len(opener), end - len(closer)
                break
        else:
            if value.count("**") == 1 and value.strip("*") != value and "*" not in value.strip("*"):
                # The other half of this pair is around the phrase: "**Answer: 5**".
                start, end = (start + 2, end) if value.startswith("**") else (start, end - 2)
            elif (
                value.startswith("**")
                and (close := value.find("**", 2)) > 2
                and value.count("**") == 2
            ):
                start, end = start + 2, start + close
            else:
                break
    return start, end


_TEXTS = _Texts()


def _read(text: str) -> Reading[str]:
    if not isinstance(text, str):
        raise not_text(final_answer, text)
    return read(_TEXTS, text)


@loadable
@reads_with(_read)
def final_answer(text: str | None) -> str | None:
    """The short text that a reply states as its answer, without its wrappers or full stop.

    The last statement wins. A refusal, a hedge and prose that states nothing give `None`.

    >>> final_answer("Work…\\n**Final Answer:** Lisbon."), final_answer("It may well be Lisbon.")
    ('Lisbon', None)

    See also: `number`, `choice`, `verdict`.
    """
    return None if text is None else _read(text)[0]
