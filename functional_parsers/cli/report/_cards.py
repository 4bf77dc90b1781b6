"""What a page shows of one sample. All of it is plain data, which the page sets as text."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from ...core._found import Span
from ...core._rendering import shortened
from ...core._trace import Trace
from ...matchers._answers import as_text
from ...rewards._composed import weights_of_parts
from ...rewards._reward import Reward
from ...runs._grader import Outcome, SampleGrader, turn_read_by
from ...runs._groups import group_label
from ...runs._references import option_texts, without_its_text
from ...runs.files._paths import stored
from ...runs.files._sample import Sample, id_of, prompt_of
from ...turns._calls import name_and_arguments, own_calls
from ...turns._roles import role_of
from ...turns._select import last_items, messages_of
from ...turns._steps import last_turn
from ...turns._text import join_text_parts
from ...turns._turn import Turn

MAX_TEXT = 1_000_000  # characters of one reply, reasoning or prompt
_LONGEST_NOTE = 300

Card = dict[str, Any]


class Kept(NamedTuple):
    """All that a card needs, without the rest of the sample's row, which may be large."""

    sample: Sample
    outcome: Outcome
    prompt: str | None
    id: str | None


def kept(sample: Sample, outcome: Outcome) -> Kept:
    return Kept(sample._replace(row={}), outcome, prompt_of(sample), id_of(sample))


def rules_of(grader: SampleGrader, sample: Sample) -> Reward | None:
    """`None` if the row's options or route are unusable, which its status already says."""
    with suppress(Exception):
        return grader.rules_for(sample)
    return None


def card_of(sample: Sample, outcome: Outcome, grader: SampleGrader) -> Card:
    return card(kept(sample, outcome), rules_of(grader, sample), grader)


def marks(evidence: Mapping[str, tuple[str, Sequence[Span]]]) -> Card:
    """The texts that hold some evidence, in pieces, of which every second one is marked."""
    return {name: _in_pieces(text, at) for name, (text, at) in evidence.items() if at}


def _in_pieces(text: str, spans: Sequence[Span]) -> list[str]:
    edges = [0]
    for start, end in sorted(spans):
        if start >= edges[-1]:
            edges += start, end
    return [_within_limit(text[a:b]) for a, b in pairwise([*edges, len(text)])]


def card(row: Kept, rules: Reward | None, grader: SampleGrader) -> Card:
    sample, outcome = row.sample, row.outcome
    trace = None
    with suppress(Exception, SystemExit):  # The row's reason already says what a step raised.
        trace = rules.explain(sample.completion, **sample.told) if rules else None
    options = option_texts(sample.options)
    references = _references(sample.reference, outcome, grader.lists_are_whole)
    is_usual_score = outcome.score == (outcome.status == "correct")
    return {
        "where": sample.where,
        "number": sample.number,
        "status": outcome.status,
        "said": shortened(outcome.reason or (trace and trace.rule) or "", _LONGEST_NOTE),
        "confidence": trace and trace.confidence,
        "score": None if is_usual_score and not outcome.parts else f"{outcome.score:.3g}",
        "parts": _parts(outcome, grader),
        "group": group_label(sample.group),
        "id": row.id,
        "prompt": row.prompt and _within_limit(row.prompt),
        "options": [
            [label, _within_limit(text)]
            for label, text in zip(ascii_uppercase, options, strict=False)
        ],
        "answer": None if outcome.answer is None else _within_limit(as_text(outcome.answer)),
        "references": references,
        **_texts(turn_read_by(rules, sample.completion, sample.told), trace),
        **_turns(sample.completion),
    }


def _parts(outcome: Outcome, grader: SampleGrader) -> list[list[Any]]:
    """Each part's name, score, weight and reason."""
    weights, reasons = dict(weights_of_parts(grader.reward)), dict(outcome.reasons)
    return [
        [name, f"{score:.3g}", weights.get(name), shortened(reasons.get(name, ""), _LONGEST_NOTE)]
        for name, score in outcome.parts
    ]


def _references(reference: Any, outcome: Outcome, lists_are_whole: bool) -> list[str]:
    """Each accepted answer."""
    if not outcome.has_reference or reference is None:
        return []
    is_one = lists_are_whole or isinstance(outcome.answer, list) or not isinstance(reference, list)
    accepted = [reference] if is_one else without_its_text(reference)
    return [_within_limit(as_text(one)) for one in accepted]


def _within_limit(text: str) -> str:
    if len(text) <= MAX_TEXT:
        return text
    gap = f"\n\n[{len(text) - MAX_TEXT:,} characters are left out of this page here.]\n\n"
    return text[: MAX_TEXT // 2] + gap + text[-MAX_TEXT // 2 :]


def _texts(turn: Turn, trace: Trace | None) -> Card:
    """The reasoning and the reply. The one that holds the answer is in three pieces around it."""
    texts, spans = {"reply": turn.reply, "reasoning": turn.reasoning}, {}
    if trace and trace.text is not None and trace.span:
        whole, (start, end) = trace.text, trace.span
        found = ((name, whole.rfind(text), text) for name, text in texts.items() if text)
        name, at, text = next(
            (one for one in found if 0 <= one[1] <= start and end <= one[1] + len(one[2])),
            ("reply", 0, whole),
        )
        texts[name], spans[name] = text, [(start - at, end - at)]
    return {name: _in_pieces(text, spans.get(name, ())) for name, text in texts.items()}


def _turns(completion: Any) -> Card:
    """The tool calls of the last turn, and the messages before and after it."""
    with suppress(TypeError):
        messages, last = list(messages_of(completion)), last_items(completion)
        if not isinstance(completion, str):
            own = [at for at, one in enumerate(messages) if any(one is item for item in last)]
            start, end = (own[0], own[-1] + 1) if own else (len(messages), len(messages))
            return {
                "calls": [call for item in last for call in _calls(item)],
                "before": list(map(_turn, messages[:start])),
                "after": list(map(_turn, messages[end:])),
            }
    return {"calls": [], "before": [], "after": []}


def _turn(message: Any) -> list[str]:
    said = join_text_parts(message) if role_of(message) else None
    turn = last_turn([message]) if role_of(message) == "assistant" else None
    if turn and turn.reasoning and turn.reasoning not in (said or ""):
        said = f"Reasoning: {turn.reasoning}\n\n{said or ''}".rstrip()
    lines = filter(None, [said, *_calls(message)])
    return [role_of(message) or "item", _within_limit("\n".join(lines) or _json(message))]


def _calls(message: Any) -> list[str]:
    def written(call: Any) -> str:
        name, arguments = name_and_arguments(stored(call))
        return f"{name}({'' if arguments is None else _json(arguments)})" if name else _json(call)

    return [_within_limit(written(call)) for call in own_calls(message)]


def _json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
