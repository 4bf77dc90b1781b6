"""Why a yes in a judge's reply must not pay.

Reading a yes where there was none pays a wrong answer, while missing one only fails the row. So a
judge's yes must pass more tests than `verdict` sets for an ordinary reply. The ways to hedge or to
quote are endless, so the sentence of the yes must have one of a few plain forms.
"""

from unicodedata import normalize

from ...core._found import Span
from ...core._regex import regex
from ...text._fences import sole_block
from ...text._lexicon import listed, phrase, word
from ...text._noise import trim, visible
from ...text._reply import Reply
from ...text._sentences import clause_start

_WORD = regex(r"[^\W_]+")
_TAIL = 40

_LABEL, _JUDGED, _WHOSE = phrase("a verdict"), phrase("the judged"), phrase("whose")
_AGREES, _REASON = phrase("agrees"), phrase("for the reason")
_THE_RESPONSE = rf"(?:(?:{_WHOSE}|{_JUDGED})[ ]){{0,4}}{_JUDGED}s?|{phrase('pronoun')}"
# These four match words in lower case, each followed by one space.
_NAMES_A_VERDICT = regex(rf"(?:\w+ ){{0,5}}{_LABEL} (?:{word('is')} )?")
_LEADS_UP = regex(
    rf"(?:(?:{listed('yes')}|boxed) )?"
    rf"(?:(?:{_WHOSE} ){{0,4}}{_LABEL} (?:{word('is')} )?"
    rf"|(?:{_THE_RESPONSE}) (?:\d+ )?(?:{word('is', 'are')}|s) (?:{phrase('wholly')} )?)?"
)
_FOLLOWS_ON = regex(
    rf"(?:(?:{_LABEL}|yes|true) )?|(?:{_REASON}|{_AGREES}) .*|"
    rf"(?:{_THE_RESPONSE}|the two) (?:\w+ ){{0,4}}{_AGREES} .*"
)
_EXPLAINS = regex(
    rf"|confidence \d+ |(?:reason(?:ing)? |explanation )?(?:{_THE_RESPONSE}) .*|"
    rf"(?:.* )?{_AGREES} .*"
)
# Without a pause, only a reason may follow: "correct in method" is less than correct.
_RUNS_ON = regex(rf" +(?!(?:{_REASON}|it|the|they)\b)\w")
_REPORTS = regex(phrase("cites", "insists"))
_DOUBTS = regex(
    rf"{phrase('reserves', 'unsure', 'qualifies', 'doubts')}|{word('but', 'if', 'may')}|\?"
)
_DENIES = regex(phrase("finds fault", "negates"))
_IS_UNSURE = regex(phrase("is unsure"))
_FINISHED = regex(r"(?:(?<!\.)[.!。！]|[\]}>`~]|:\s{0,3}\*{0,2}\d+%?)[\s*_\"'”)$]{0,8}\Z")
_ASKS_OF_AGREEMENT = regex(
    rf"(?:\w+ ){{1,3}}(?:{_THE_RESPONSE}|the two) (?:\S+ ){{0,4}}{_AGREES} .*"
)
_AGREEMENT = regex(f"{_AGREES}|yes|true")


def is_echo(text: str, span: Span, judged: str) -> bool:
    """Whether the sentence at `span` is the judged reply's. One word, such as "yes", is nobody's.

    >>> is_echo("Verdict: yes", (9, 12), "It is 5. **VERDICT** - y e s")
    True
    """
    reply, span = _reply_and_span(text, span)
    words = _words(reply.raw[slice(*_sentence_around(reply, span))])
    return len(words) > 1 and "".join(words) in "".join(_words(judged))


def flaw_of_yes(text: str, span: Span) -> str | None:
    """What is wrong with the yes that `verdict` found at `span`, if anything.

    >>> flaw_of_yes("The method is correct.", (14, 21))
    'does not plainly say yes of the response'
    """
    reply, (at, stop) = _reply_and_span(text, span)
    lower, (start, end) = reply.lower, _sentence_around(reply, (at, stop))
    after, rest = lower[stop:end], lower[end:]
    if (
        _is_set_apart(reply, at)
        or _REPORTS.search(lower, start, at)
        or _is_introduced(reply, start)
    ):
        return "only quotes a verdict"
    if (
        _IS_UNSURE.search(lower, 0, start)
        or _DOUBTS.search(lower, start)
        or "？" in reply.raw[start:]
    ):
        return "is hedged"
    if _answers_another_question(reply, start):
        return "says yes to another question"
    if _DENIES.search(lower, stop):
        return "goes on to deny something"
    is_plain = _is_led_up_to(lower, start, at) and _FOLLOWS_ON.fullmatch(_plain(after))
    if not is_plain or _RUNS_ON.match(after):
        return "does not plainly say yes of the response"
    if not _EXPLAINS.fullmatch(_plain(rest)):
        return "goes on with something other than its reason"
    if not _is_finished(reply.raw, stop):
        return "stops in the middle of a sentence"
    return None


def _reply_and_span(text: str, span: Span) -> tuple[Reply, Span]:
    start, end = (len(visible(text[:edge])) for edge in span)
    seen = visible(text).replace("<<", "( ")  # A judge's aside is no calculator's note.
    return Reply(seen[:end] + trim(f".{seen[end:]}")[1:]), (start, end)


def _sentence_around(reply: Reply, span: Span) -> Span:
    return min(reply.sentence(reply.index_at(span[0])).start, span[0]), reply.rest_of_sentence(
        span[1] - 1
    )


def _is_led_up_to(lower: str, start: int, at: int) -> bool:
    """Whether the clause of the yes is plain. What a colon hands over from belongs to it."""
    lead = lower[start:at].replace(":", " ").replace("(", " ")
    return bool(_LEADS_UP.fullmatch(_plain(lead[clause_start(lead, 0, len(lead)) :])))


def _is_set_apart(reply: Reply, at: int) -> bool:
    """Whether this place is in a block quotation, a quoting tag, or a fence that is not all."""
    if block := sole_block(reply.raw):
        reply, at = Reply(reply.raw[block.start : block.end]), at - block.start
    quotation = reply.quotation_at(at)
    opener = reply.raw[quotation[0] : quotation[0] + 3].strip() if quotation else ""
    return opener.startswith((">", "<", "```", "~~~"))


def _is_introduced(reply: Reply, start: int) -> bool:
    """Whether a colon hands over to what follows, other than that of a label such as "Verdict:"."""
    before = reply.lower[:start].rstrip(" \t\n\"'")
    if not before.endswith(":"):
        return False
    sentence = before[reply.sentence(reply.index_at(len(before) - 1)).start :]
    return bool(_REPORTS.search(sentence)) or not _NAMES_A_VERDICT.fullmatch(_plain(sentence))


def _answers_another_question(reply: Reply, start: int) -> bool:
    """A judge may ask itself whether the two agree. Its yes to anything else is no verdict."""
    before = reply.lower[:start].rstrip(" \t\n*_\"')")
    if not before.endswith("?"):
        return False
    question = before[reply.sentence(reply.index_at(len(before) - 1)).start :]
    return not _ASKS_OF_AGREEMENT.fullmatch(_plain(question)) or bool(_DENIES.search(question))


def _is_finished(text: str, end: int) -> bool:
    """Whether a text ends as a sentence or a form does, or on the yes or a word of agreement."""
    if text.endswith(("...", "…")):
        return False
    last = _words(text[end:])[-1:]
    return not last or bool(_AGREEMENT.fullmatch(last[0]) or _FINISHED.search(text[-_TAIL:]))


def _plain(text: str) -> str:
    return "".join(f"{word} " for word in _words(text))


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFKC", text).casefold())
