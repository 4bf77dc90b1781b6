"""What is not text: invisible characters, end-of-text tokens, a turn's header, stray markers."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from ..core._found import Span
from ..core._regex import regex

# Unicode's default-ignorable code points, as the body of a character class.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# After one of these the model has ended its turn.
END_TOKEN = (
    r"</s>|<eos>|\[/?EOS\]|<end_of_(?:turn|text|utterance)>|<turn\|>|<｜end▁of▁sentence｜>|<seed:eos>"
    r"|<ctrl100>|<\|plamo:tag\|>"
    r"|<\|(?:im_end|endoftext|end_of_(?:text|turn|msg)|eo[tms](?:_id)?|end|return|assistant_end"
    r"|END_RESPONSE|END_OF_TURN_TOKEN|EOT)\|>"
)
# These say nothing, and end no turn.
STRAY_MARKER = r"<eo[ae]>|<br ?/?>|<pad>|<\|pad\|>|<end_(?:code|action|plan|of_\w{1,20})>"
ASSISTANT_HEADER = (
    r"<｜Assistant｜>|<\|im_start\|>assistant|<\|start_header_id\|>assistant<\|end_header_id\|>"
    r"|<\|assistant\|>|(?:<start_of_turn>|<\|turn>)model"
)
_HEADER = (
    rf"<s>(?!.{{0,200}}</s>.)|<bos>|<\|begin_of_text\|>|<｜begin▁of▁sentence｜>|{ASSISTANT_HEADER}"
)
_LONGEST_MARKER = 40

_EMOJI = "[©®\u203c-\u21ff\u2300-\u2bff\U0001f000-\U0001faff]"
_JOINING = "[\u0600-\u0dff]"  # from Arabic to Sinhala
# Some invisible characters are spelling: those of emoji and flags, and the joiners of some scripts.
_SPELLS = (
    rf"(?<={_EMOJI})(?:\ufe0f?\u200d(?={_EMOJI})|[\ufe0e\ufe0f](?!\d))|\ufe0f(?=\u20e3)"
    r"|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{2,7}\U000e007f"
    rf"|(?<={_JOINING})[\u200c\u200d](?={_JOINING})"
)
_LONGEST_SPELLING = 8

_INVISIBLE = regex(f"(?=[{INVISIBLE}])(?:(?P<spelling>{_SPELLS})|[{INVISIBLE}]+)")
_ENDS_IN_SPELLING = regex(rf"(?:{_SPELLS})\Z")
_OPENS = regex(rf"(?:[\s{INVISIBLE}]|{_HEADER})*")
_CLOSES = regex(rf"(?:{END_TOKEN}|{STRAY_MARKER}|[{INVISIBLE}])\Z")


def visible(text: str) -> str:
    r"""The text without the invisible characters that spell nothing.

    >>> visible("4\u200b2")
    '42'
    """
    return text if text.isascii() else _INVISIBLE.sub(r"\g<spelling>", text)


def span_in(text: str, span: Span) -> Span:
    r"""Where a span of `visible(text)` stands in the text.

    >>> span_in("\ufeffIt is 4\u200b2\u200b.", (6, 8))
    (7, 10)
    """
    return span if text.isascii() else placing(text)(*span)


def placing(text: str) -> Callable[[int, int], Span]:
    """`span_in` for many spans of one text, which is read only once."""
    # Where each run was taken out of the visible text, and how much the runs before it held.
    places, lost = [], [0]
    for run in () if text.isascii() else _INVISIBLE.finditer(text):
        if not run["spelling"]:
            places.append(run.start() - lost[-1])
            lost.append(lost[-1] + len(run[0]))

    def placed(start: int, end: int) -> Span:
        first = start + lost[bisect_right(places, start)]
        return first, max(first, end + lost[bisect_left(places, end)])

    return placed


def opening(text: str, start: int = 0) -> int:
    """Where a text begins, past white space, invisible characters and a turn's header."""
    opens = _OPENS.match(text, start)
    assert opens
    return opens.end()


def trimmed(text: str, start: int = 0, end: int | None = None) -> Span:
    r"""A stretch of a text, without all that is not text at either end of it.

    >>> text = "<|im_start|>assistant\nIt is 42. <eoa><|im_end|>\n"
    >>> text[slice(*trimmed(text))]
    'It is 42.'
    """
    end = len(text) if end is None else end
    start = min(opening(text, start), end)
    while end > start:
        last = text[end - 1]
        if last.isspace():
            end -= 1
            continue
        may_close = last in ">]" or not last.isascii()
        noise = may_close and _CLOSES.search(text, max(start, end - _LONGEST_MARKER), end)
        if not noise or _is_part_of_the_text(text, start, noise.start(), noise[0]):
            break
        end = noise.start()
    return start, end


def _is_part_of_the_text(text: str, start: int, at: int, noise: str) -> bool:
    """HTML's `</s>` closes a `<s>`, and a variation selector belongs to the emoji before it."""
    if noise == "</s>":
        return text.rfind("<s>", max(start, at - 200), at) >= 0
    end = at + len(noise)
    return bool(_ENDS_IN_SPELLING.search(text, max(start, end - _LONGEST_SPELLING), end))


def trim(text: str) -> str:
    """The text without all that is not text at either end of it."""
    start, end = trimmed(text)
    return text[start:end]
