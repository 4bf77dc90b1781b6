"""Why a yes in a judge's reply must not pay.

Reading a yes where there was none pays a wrong answer, while missing one only fails the row. So a
judge's yes must pass more tests than `verdict` sets for an ordinary reply.
"""

import re
from unicodedata import normalize

from ...core._found import Span
from ...core._parts import AnyStep
from ...core._regex import regex

_SENTENCE_END = regex(r"[.!?](?=\s|\Z)|[\n。！？]")
_CLAUSE_END = regex(r"[,;–—]|\b(?:so|and|thus|hence)\b", re.IGNORECASE)
_WORD = regex(r"[^\W_]+")
_TAIL = 40

# The words that may lead up to a yes: none, a label for it, or the response as its subject.
_LABEL = (
    r"verdict|correct|correctness|judge?ment|grade|decision|conclusion|evaluation|assessment|"
    r"result|match(?:es)?|equivalent|answer"
)
_SUBJECT = r"response|reply|answer|completion|submission|solution|prediction|output"
_WHOSE = r"the|this|its|my|final|overall|given|provided|submitted|candidate|student|model|s"
_LEADS_UP = regex(
    rf"""
    (?:(?:therefore|yes|is|boxed|text)\ )?
    (?:
        (?:(?:{_WHOSE})\ ){{0,4}} (?:{_LABEL})\ (?:is\ )?
      | (?:(?:(?:{_WHOSE}|{_SUBJECT})\ ){{0,4}} (?:{_SUBJECT})s?\ (?:\w+\ )?
          | (?:it|this|that|they)\ )
        (?:is|are|was|s)\ (?:(?:therefore|indeed|also|fully|completely|entirely|\w+ically)\ )?
    )?
    """,
    re.VERBOSE,
)
_REPORTS = regex(
    r"\b(?:says?|said|saying|claim(?:s|ed|ing)?|ask(?:s|ed|ing)|tell(?:s|ing)|told|wr[io]tes?|"
    r"instruct\w*|demands?|wants?|insists?|asserts?|declares?|reads|quot\w+|according to|"
    r"(?:ends?|ended|ending) with|contains?|includes?|its own|itself)\b",
    re.IGNORECASE,
)
_UNSURE = regex(
    r"\b(?:unsure|uncertain|hard to (?:say|tell)|not (?:\w+ )?(?:sure|certain|confident)|"
    r"(?:cannot|can['’]t|unable to) (?:be sure|tell|say|verify|confirm|determine|decide))\b",
    re.IGNORECASE,
)
_DOUBT = (
    r"probabl[ey]|possibl[ey]|perhaps|maybe|likely|presumably|arguably|might|guess|suppose|"
    r"partial(?:ly)?|partly|mostly|almost|nearly|somewhat|sort of|kind of|assuming|depend(?:s|ing)|"
    r"unclear|ambiguous|however"
)
_HEDGES = regex(
    rf"\b(?:{_DOUBT}|if|unless|provided that|except|but|(?:al)?though|may|could|would|"
    r"(?:yes|no) (?:and|or) (?:yes|no))\b|[?？]",
    re.IGNORECASE,
)
_TAKES_BACK = regex(
    rf"\b(?:{_DOUBT}|wait|actually|on second thought)\b|(?:^|[.!?\n]\W{{0,4}})but\b", re.IGNORECASE
)
_FINISHED = regex(r"(?:(?<!\.)[.!。！]|[\]}>`]|:\s{0,3}\*{0,2}\d+%?)[\s*_\"'”)$]{0,8}\Z")


def is_echo(text: str, span: Span, reply: str) -> bool:
    """Whether the sentence at `span` is the judged reply's. One word, such as "yes", is nobody's.

    >>> is_echo("Verdict: yes", (9, 12), "It is 5. **VERDICT** - y e s")
    True
    """
    words = _words(text[slice(*_sentence_around(text, span))])
    return len(words) > 1 and "".join(words) in "".join(_words(reply))


def flaw_of_yes(text: str, span: Span, verdict: AnyStep) -> str | None:
    """What is wrong with the yes that `verdict` found at `span`, if anything.

    >>> from functional_parsers import verdict
    >>> flaw_of_yes("The method is correct.", (14, 21), verdict)
    'says yes of something else than the response'
    """
    start, end = _sentence_around(text, span)
    before, rest = text[start : span[0]], text[end:].strip()
    if _is_set_apart(text, span[0]) or _REPORTS.search(_introduction(text, start) + before):
        return "only quotes a verdict"
    if _HEDGES.search(text, start, end) or _UNSURE.search(text):
        return "is hedged"
    if _TAKES_BACK.search(rest) or verdict(rest) is False:
        return "takes its yes back"
    if not _LEADS_UP.fullmatch(
        "".join(f"{word} " for word in _words(_CLAUSE_END.split(before)[-1]))
    ):
        return "says yes of something else than the response"
    if not _is_finished(text[-_TAIL:], verdict):
        return "stops in the middle of a sentence"
    return None


def _sentence_around(text: str, span: Span) -> Span:
    start = max((found.end() for found in _SENTENCE_END.finditer(text, 0, span[0])), default=0)
    following = _SENTENCE_END.search(text, span[1])
    return start, following.end() if following else len(text)


def _is_set_apart(text: str, at: int) -> bool:
    """Whether this place is in a block quotation, or in a fence that is not the whole text."""
    line = text[text.rfind("\n", 0, at) + 1 : at]
    is_one_block = text.startswith("```") and text.endswith("```") and text.count("```") == 2
    return line.lstrip().startswith(">") or (text.count("```", 0, at) % 2 == 1 and not is_one_block)


def _introduction(text: str, start: int) -> str:
    """The sentence before `start`, if its colon introduces what follows."""
    before = text[:start].rstrip(" \t\r\n*\"'“")
    return _SENTENCE_END.split(before)[-1] + " " if before.endswith(":") else ""


def _is_finished(tail: str, verdict: AnyStep) -> bool:
    """Whether a text ends as a sentence or a form does, or with the yes itself."""
    if tail.endswith(("...", "…")):
        return False
    return bool(_FINISHED.search(tail)) or verdict("".join(_words(tail)[-1:])) is True


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFKC", text).casefold())
