"""How each family of models marks its reasoning."""

from collections.abc import Iterable
from itertools import permutations, product
from typing import Any

from attrs import Attribute, field

from ..core._checks import describe
from ..core._found import NoAnswer
from ..core._record import Arguments, Record, builder, record
from ..core._regex import regex


def _spellings(markers: str | Iterable[str]) -> tuple[str, ...]:
    spellings = tuple(markers) if isinstance(markers, list | tuple) else (markers,)
    for marker in spellings:
        if not isinstance(marker, str):
            raise TypeError(f"A Dialect's markers are strings, but got {describe(marker)}.")
        if not marker.strip():
            raise ValueError(f"A Dialect's markers must not be blank, but got {marker!r}.")
    return spellings


@builder
@record
class Dialect(Record):
    """The markers around a model's reasoning. Each is a string, or a list of its spellings.

    `drop` lists other tokens that are part of neither the reasoning nor the reply.

    >>> from functional_parsers import StripThink
    >>> scratch = Dialect("<scratch>", "</scratch>", drop="<eos>")
    >>> StripThink(dialect=scratch)("<scratch>2+2</scratch>Four.<eos>")
    'Four.'
    """

    opener: tuple[str, ...] = field(converter=_spellings)
    closer: tuple[str, ...] = field(converter=_spellings)
    drop: tuple[str, ...] = field(default=(), converter=_spellings)
    _positional = 2

    def __attrs_post_init__(self) -> None:
        if not self.opener or not self.closer:
            raise ValueError("A Dialect needs at least one opener and one closer.")
        for inner, outer in permutations((self.opener, self.closer, self.drop), 2):
            for marker, holder in product(inner, outer):
                # A closer is read whole, so it may begin or end with an opener.
                is_an_edge = holder[1:].endswith(marker) or holder[:-1].startswith(marker)
                if marker in holder and not (
                    is_an_edge and inner is self.opener and outer is self.closer
                ):
                    raise ValueError(
                        f"A Dialect's markers must be told apart, but {marker!r} is part of "
                        f"{holder!r}."
                    )

    def _arguments(self) -> Arguments:
        opener, closer = (
            each[0] if len(each) == 1 else each for each in (self.opener, self.closer)
        )
        return (opener, closer), {"drop": self.drop} if self.drop else {}


def _k3(edge: str, channel: str) -> list[str]:
    """One of Kimi K3's markers, as written and as a tokenizer that spaces its tokens gives it."""
    return [f"<|{edge}|>{channel}<|sep|>", f"<|{edge}|> {channel} <|sep|>"]


_EFFORTS = ("think", "think_fast", "think_faster")
DIALECTS = {
    "think": Dialect("<think>", "</think>"),
    "thinking": Dialect("<thinking>", "</thinking>"),
    "mistral": Dialect("[THINK]", "[/THINK]"),
    "kimi": Dialect("◁think▷", "◁/think▷"),
    "kimi_k3": Dialect(
        _k3("open", "think"),
        _k3("close", "think"),
        drop=[
            *_k3("open", "response"),
            *_k3("close", "response"),
            *_k3("close", "message"),
            "<|end_of_msg|>",
        ],
    ),
    "apertus": Dialect("<|inner_prefix|>", "<|inner_suffix|>", drop="<|assistant_end|>"),
    "seed": Dialect("<seed:think>", "</seed:think>"),
    "minimax": Dialect("<mm:think>", "</mm:think>"),
    "ernie": Dialect("<ernie:think>", "</ernie:think>", drop="<|ernie:im_end|>"),
    "k2_horizon": Dialect(*([f"<{end}ifm|{effort}>" for effort in _EFFORTS] for end in ("", "/"))),
    # Each checkpoint has a suffix of its own. The reasoning is off even if that is not this one.
    "hunyuan": Dialect(
        *(
            [f"<{end}think:{suffix}" for suffix in ("6124c78e>", "opensource>", "")]
            for end in ("", "/")
        )
    ),
    "plamo": Dialect("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>"),
    "ergo": Dialect("<ctrl1>", "<ctrl2>", drop=["<ctrl0>", "<ctrl100>"]),
    "open_thoughts": Dialect(
        "<|begin_of_thought|>",
        "<|end_of_thought|>",
        drop=["<|begin_of_solution|>", "<|end_of_solution|>"],
    ),
    "inkling": Dialect(
        ["<|content_thinking|>", "<|content_invoke_tool_json|>"],
        "<|content_text|>",
        drop=["<|message_model|>", "<|end_message|>", "<|content_model_end_sampling|>"],
    ),
    "gemma": Dialect(["<|channel>thought", "<|channel>"], "<channel|>", drop="<turn|>"),
    "cohere": Dialect(
        "<|START_THINKING|>",
        "<|END_THINKING|>",
        drop=["<|START_RESPONSE|>", "<|END_RESPONSE|>", "<|START_TEXT|>", "<|END_TEXT|>"],
    ),
    "granite": Dialect(
        ["Here is my thought process:", "Here's my thought process:"],
        ["Here is my response:", "Here's my response:"],
    ),
    # Only a message to the user is the reply, so any other opens the reasoning.
    "muse": Dialect(
        ["to=self<|message|>", "<|message|>"],
        "to=user<|message|>",
        drop=["<|start|>assistant", "<|eom|>", "<|eot|>"],
    ),
    # Only the final channel is the reply. The run-together spellings are what is left of the
    # headers when a tokenizer skips special tokens.
    "harmony": Dialect(
        ["<|channel|>analysis", "<|channel|>commentary", "assistantanalysis", "<|channel|>"],
        ["<|channel|>final", "<|channel|>final json", "assistantfinal"],
        drop=[
            "<|start|>assistant",
            "<|constrain|>json",
            "<|constrain|> json",
            "<|message|>",
            "<|end|>",
            "<|call|>",
            "<|return|>",
        ],
    ),
}

THINK = DIALECTS["think"]

# A turn in these is a row of messages. A closer is the header of the reply, so it needs no opener.
IN_CHANNELS = ("harmony", "muse", "inkling")
HEADERS = frozenset(closer for name in IN_CHANNELS for closer in DIALECTS[name].closer)

# Any model may write these markers as plain English, so unless a step names this dialect, it counts
# only where it opens the text.
PLAIN_ENGLISH = DIALECTS["granite"]

# Where several turns are one text, the reply is what follows the last output of a tool.
TOOL_OUTPUT = Dialect(
    [
        *("<tool_response>", "<|tool_response>", "[TOOL_RESULTS]", "<｜tool▁output▁begin｜>"),
        *("<start_function_response>", "<|start_header_id|>ipython", "<|im_start|>tool"),
    ],
    [
        *(f"</tool_response>{gap}assistant\n" for gap in ("", "\n", "<|im_end|>\n<|im_start|>")),
        *("</tool_response>", "<tool_response|>", "[/TOOL_RESULTS]", "<｜tool▁output▁end｜>"),
        *("<end_function_response>", "<|start_header_id|>assistant<|end_header_id|>"),
        "<|im_start|>assistant\n",
    ],
)

# The plain words that are left of a dialect's markers when a tokenizer skips its special tokens.
_REMNANTS = {
    "gemma": regex(r"thought\n"),
    "muse": regex(r" ?to=self(?!<\|)"),
    "harmony": regex(r"analysis(?:[A-Z](?!\w{0,40} ?[=(])|\d[^ ]|[\u3040-\ud7a3])"),
}
_REMNANT_STARTS = ("thought\n", "to=self", " to=self", "analysis")
_K3_REMNANTS = ("responsemessage", "response  message")


def erased(text: str, dialect: str | Dialect = "auto") -> NoAnswer | None:
    """Why a text that holds no marker has no reply, if it shows that its markers were erased.

    >>> erased("thought\\nMaybe 7.It is 8.").reason
    "the markers of gemma's reasoning were erased; decode with skip_special_tokens=False"
    """
    name = None
    if text.startswith(_REMNANT_STARTS):
        name = next((name for name, remnant in _REMNANTS.items() if remnant.match(text)), None)
    if not name and text.endswith(_K3_REMNANTS):
        name = "kimi_k3"
    if not name or dialect not in ("auto", name, DIALECTS[name]):
        return None
    return NoAnswer(
        f"the markers of {name}'s reasoning were erased; decode with skip_special_tokens=False"
    )


def dialect_named_in(text: str) -> Dialect | None:
    """The dialect whose markers a tag or a template holds. A tool's output counts as one."""
    for dialect in (*DIALECTS.values(), TOOL_OUTPUT):
        if dialect is not PLAIN_ENGLISH and any(opener in text for opener in dialect.opener):
            return dialect
    return None


def a_dialect(record: object, option: "Attribute[Any]", value: object) -> None:
    """A validator for the `dialect` option."""
    if not isinstance(value, Dialect) and value not in ("auto", *DIALECTS):
        raise ValueError(
            f"{type(record).__name__}'s dialect must be a Dialect or one of "
            f"{', '.join(map(repr, ('auto', *DIALECTS)))}; got {value!r}."
        )
