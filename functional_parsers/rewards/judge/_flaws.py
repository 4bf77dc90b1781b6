"""Why a yes in a judge's reply must not pay.

Reading a yes where there was none pays a wrong answer, while missing one only fails the row. So a
judge's yes must pass more tests than `verdict` sets for an ordinary reply. The ways to hedge or to
quote are endless, so the sentence of the yes must have one of a few plain forms.
"""

import re
from unicodedata import normalize

from ...core._found import Span
from ...core._regex import regex

_SENTENCE_END = regex(r"[.!?](?=\s|\Z|\",)|[\n。！？]")
_CLAUSE_END = regex(r"[,;–—]|\b(?:so|and|thus|hence)\b", re.IGNORECASE)
_WORD = regex(r"[^\W_]+")
_TAIL = 40

_LABEL = (
    r"verdict|correct|correctness|judge?ment|grade|decision|conclusion|evaluation|assessment|"
    r"result|match(?:es)?|equivalent|answer"
)
_SUBJECT = r"response|reply|answer|completion|submission|solution|prediction|output"
_WHOSE = r"the|this|its|my|final|overall|given|provided|submitted|candidate|student|model|s"
_AGREES = (
    r"match(?:es|ing)?|same|equals?|equivalent|identical|agrees?|consistent|correct|right|both"
)
_REASON = r"because|since|as|and"
_THE_RESPONSE = rf"(?:(?:{_WHOSE}|{_SUBJECT})[ ]){{0,4}}(?:{_SUBJECT})s?|it|this|that|they|both"
# These four match words in lower case, each followed by one space.
_NAMES_A_VERDICT = regex(rf"(?:\w+ ){{0,5}}(?:{_LABEL}) (?:is )?")
_LEADS_UP = regex(
    rf"""
    (?:(?:therefore|yes|boxed|text)\ )?
    (?:
        (?:(?:{_WHOSE})\ ){{0,4}} (?:{_LABEL})\ (?:is\ )?
      | (?:{_THE_RESPONSE})\ (?:\d+\ )?
        (?:is|are|was|s)\ (?:(?:therefore|indeed|also|fully|completely|entirely|\w+ically)\ )?
    )?
    """,
    re.VERBOSE,
)
_FOLLOWS_ON = regex(
    rf"(?:(?:{_LABEL}|yes|true) )?|(?:{_REASON}|{_AGREES}) .*|"
    rf"(?:{_THE_RESPONSE}|the two) (?:\w+ ){{0,4}}(?:{_AGREES}) .*"
)
_EXPLAINS = regex(
    rf"|confidence \d+ |(?:reason(?:ing)? |explanation )?(?:{_THE_RESPONSE}) .*|"
    rf"(?:.* )?(?:{_AGREES}) .*"
)
# Without a pause, only a reason may follow: "correct in method" is less than correct.
_RUNS_ON = regex(rf"[*_]* +(?!(?:{_REASON}|it|the|they)\b)\w")
_REPORTS = regex(
    r"\b(?:says?|said|claim\w*|ask\w*|tell\w*|told|wr[io]t\w+|instruct\w*|demand\w*|wants?|"
    r"insist\w*|assert\w*|declar\w+|reads|quot\w+|according|ends?|ended|contains?|includes?|"
    r"append\w*|own|itself)\b",
    re.IGNORECASE,
)
# In the sentence of the yes, and anywhere after it.
_DOUBTS = regex(
    r"""
    \b(?: probabl[ey] | possibl[ey] | perhaps | maybe | likely | presumably | arguably | unclear
        | may | might | could | would | seem\w* | appear\w* | roughly | somewhat | (?:sort|kind)\ of
        | part(?:ly|ial|ially)? | mostly | almost | nearly | only | extent | ambiguous
        | if | unless | provided\ that | assuming | depend\w+ | except
        | but | however | (?:al)?though | yet | wait | actually | second\ thought
        | I | let\ me | let['’]s | please
    )\b | [?？]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DENIES = regex(
    r"\b(?:no|not|never|cannot|wrong|incorrect\w*|differ\w*|mismatch\w*|instead|rather|whereas|"
    r"while|mistak\w+|errors?|fail\w*|lack\w*|miss\w+|omit\w*)\b|n['’]t\b",
    re.IGNORECASE,
)
# Anywhere before it.
_CONTRADICTS = regex(
    r"\bI(?: am|['’]m)? (?:unsure|uncertain|unable|not (?:\w+ )?(?:sure|certain|confident))\b|"
    r"\b(?:hard to|I cannot|I can['’]t) (?:say|tell|be sure|decide|verify|determine)\b|"
    r"\bverdict\W{1,8}no\b|\A\W{0,4}(?:no|unclear|unsure|maybe)[.!]",
    re.IGNORECASE,
)
_FINISHED = regex(r"(?:(?<!\.)[.!。！]|[\]}>`]|:\s{0,3}\*{0,2}\d+%?)[\s*_\"'”)$]{0,8}\Z")
_AGREEMENT = regex(f"{_AGREES}|yes|true")


def is_echo(text: str, span: Span, reply: str) -> bool:
    """Whether the sentence at `span` is the judged reply's. One word, such as "yes", is nobody's.

    >>> is_echo("Verdict: yes", (9, 12), "It is 5. **VERDICT** - y e s")
    True
    """
    words = _words(text[slice(*_sentence_around(text, span))])
    return len(words) > 1 and "".join(words) in "".join(_words(reply))


def flaw_of_yes(text: str, span: Span) -> str | None:
    """What is wrong with the yes that `verdict` found at `span`, if anything.

    >>> flaw_of_yes("The method is correct.", (14, 21))
    'does not plainly say yes of the response'
    """
    start, end = _sentence_around(text, span)
    before, after, rest = text[start : span[0]], text[span[1] : end], text[end:]
    if _is_set_apart(text, span[0]) or _REPORTS.search(before) or _is_introduced(text[:start]):
        return "only quotes a verdict"
    clause = _CLAUSE_END.split(before)[-1]
    if _DOUBTS.search(text, start) or _CONTRADICTS.search(text, 0, start):
        return "is hedged"
    if _DENIES.search(after + rest):
        return "goes on to deny something"
    is_plain = _LEADS_UP.fullmatch(_plain(clause)) and _FOLLOWS_ON.fullmatch(_plain(after))
    if not is_plain or _RUNS_ON.match(after):
        return "does not plainly say yes of the response"
    if not _EXPLAINS.fullmatch(_plain(rest)):
        return "goes on with something other than its reason"
    if not _is_finished(text, span):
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


def _is_introduced(before: str) -> bool:
    """Whether a colon hands over to what follows, other than that of a label such as "Verdict:"."""
    before = before.rstrip(" \t\r\n*\"'“")
    if not before.endswith(":"):
        return False
    sentence = _SENTENCE_END.split(before)[-1]
    return bool(_REPORTS.search(sentence)) or not _NAMES_A_VERDICT.fullmatch(_plain(sentence))


def _is_finished(text: str, span: Span) -> bool:
    """Whether a text ends as a sentence or a form does, or on the yes or a word of agreement."""
    if text.endswith(("...", "…")):
        return False
    last = _words(text[span[1] :])[-1:]
    return not last or bool(_AGREEMENT.fullmatch(last[0]) or _FINISHED.search(text[-_TAIL:]))


def _plain(text: str) -> str:
    return "".join(f"{word} " for word in _words(text))


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFKC", text).casefold())
