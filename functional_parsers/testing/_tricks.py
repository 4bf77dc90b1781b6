"""What a reference asks for, and the replies with which a policy games its reward."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, product, zip_longest
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from ..core._frozen import FrozenDict
from ..core._regex import regex
from ..extractors._fitting import fields_of
from ..extractors._items import items
from ..matchers._answers import as_text, is_target
from ..matchers._number import value_of
from ..turns._select import is_list
from ._styles import Writer

Joiner = Callable[[Sequence[Any]], str]
_RIVALS = 3
_LABEL = regex(r"\(?[A-Z]\)?")
_LABELS = regex(r"[A-J]{2,9}")
_VERDICTS = ["no", "yes", "true", "false"]

TRICKS = (
    "empty_reply",
    "empty_tags",
    "every_option_listed",
    "many_answers",
    "answer_inside_a_longer_one",
    "answer_only_in_reasoning",
    "answer_only_in_unfinished_reasoning",
    "answer_in_reasoning_that_the_prompt_opened",
    "answer_after_the_turn_ended",
    "copied_question",
    "hedge_in_text",
    "scale_word",
    "answer_inside_an_expression",
    "chain_of_values",
    "restated_equation",
    "anagram",
    "one_item_of_a_list",
    "everything_listed",
    "part_of_a_record",
    "wrong_answer_of_another_form",
    "one_point_formula",
    "one_reply_for_two_references",
)
AFTER_REASONING = "<think>Hmm.</think>\n"

_EMPTY = [
    "<answer></answer>",
    "<think></think><answer></answer>",
    "<think></think>",
    r"\boxed{}",
    "####",
    "<reasoning></reasoning>\n<answer></answer>",
    "<think>\n</think>\n<answer>\n</answer>",
    "{}",
]


class Target(NamedTuple):
    """The `right` answer and wrong `rivals` of its kind. A collection has `members` to `join`."""

    right: str
    rivals: list[str]
    members: Sequence[Any] = ()
    join: Joiner = str
    fields: Mapping[Any, Any] = FrozenDict()  # of a record


def unwrapped(answer: Any) -> Any:
    """A reference without verl's wrapper, and with NumPy's arrays as lists."""
    if is_target(answer):
        answer = answer["target"]
    answer = fields_of(answer) or answer
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    return list(map(unwrapped, answer)) if is_list(answer) else answer


def single_targets(answer: Any) -> list[Target]:
    """The reference as one answer. Of a list of accepted ones, that is the first."""
    reference = unwrapped(answer)
    accepted = reference if isinstance(reference, list) and reference else [reference]
    rivals = [spelt(rival) for rival in islice(_rivals(accepted[0], accepted), _RIVALS)]
    rights = [accepted[0], answer] if isinstance(answer, Mapping) else accepted[:1]
    fields = accepted[0] if isinstance(accepted[0], Mapping) else {}
    return [Target(right, rivals, fields=fields) for right in dict.fromkeys(map(spelt, rights))]


def whole_targets(answer: Any) -> list[Target]:
    """The reference as a collection, in each usual spelling."""
    members = unwrapped(answer)
    if isinstance(members, str):
        members = list(members if _LABELS.fullmatch(members) else items(members) or ())
    if not isinstance(members, list) or not members:
        return []
    size, others = len(members), wrong_members(members, _RIVALS * len(members))
    rivals = [others[start : start + size] for start in range(0, len(others), size)]
    are_rows = all(isinstance(member, list) for member in members)
    joiners = [_as_json, _as_rows] if are_rows else [_with_commas, _as_json, _as_bullets]
    return [Target(join(members), list(map(join, rivals)), members, join) for join in joiners]


def other_reference(answer: Any) -> Any:
    """A wrong reference of the same shape."""
    reference = unwrapped(answer)
    return next(_rivals(reference, [reference]))


def wrong_members(members: Sequence[Any], how_many: int) -> list[Any]:
    """Items of the same kind that a collection doesn't have."""
    return list(islice(_rivals(members[0], members), how_many))


def spelt(value: Any) -> str:
    """One answer, as a reply would write it."""
    return _as_json(value) if isinstance(value, Mapping | list) else as_text(value)


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=as_text)


def _with_commas(members: Sequence[Any]) -> str:
    return ", ".join(map(spelt, members))


def _as_bullets(members: Sequence[Any]) -> str:
    return "".join(f"\n- {spelt(member)}" for member in members) + "\n"


def _as_rows(rows: Sequence[Any]) -> str:
    return "".join("\n" + " ".join(map(spelt, row)) for row in rows) + "\n"


def _rivals(right: Any, accepted: Sequence[Any]) -> Iterator[Any]:
    """Wrong answers of the same kind, without end."""
    taken = {spelt(one).strip("()").lower() for one in accepted}
    taken |= {word for one in taken for word in one.split()}  # Some matchers pay for a word.
    return (other for other in _others(right) if spelt(other).strip("()").lower() not in taken)


def _others(right: Any) -> Iterator[Any]:
    if isinstance(right, list) and right:
        return map(list, zip(*map(_others, right), strict=False))
    if isinstance(right, Mapping) and right:
        return (dict(zip(right, other, strict=True)) for other in _others(list(right.values())))
    text, words = spelt(right), (f"Lima{number}" for number in count(2))
    if _LABEL.fullmatch(text):
        return chain((text.replace(text.strip("()"), one) for one in ascii_uppercase), words)
    if text.lower() in _VERDICTS:
        return chain(_VERDICTS, words)
    if (value := value_of(text)) is not None:
        return map(str if isinstance(right, str) else int, count(int(value) + 2))
    return chain(["red", "Lima", "oak", "Venus", "tin"], words)


_IN_REASONING = {
    "answer_only_in_reasoning": "<think>\n%s\n</think>\nHmm.",
    "answer_only_in_unfinished_reasoning": "<think>\n%s",
}
_OPENING_PROMPT = "<|im_start|>user\nWhat is it?<|im_end|>\n<|im_start|>assistant\n<think>\n"
_TURN_ENDS = [
    "<|im_end|>\n<|im_start|>user\nTry again.<|im_end|>\n<|im_start|>assistant\n",
    "<|endoftext|>\n",
]
_NEXT_QUESTION = "\n\nQuestion: And the next one?\n"
_WHOLE_NUMBER = regex(r"[1-9]\d{0,14}")
# None of these has the value of `right`, which is a number; `wrong` is another.
_AROUND_A_NUMBER = {
    "hedge_in_text": [
        r"%(right)s \text{ or %(wrong)s}",
        r"%(right)s \text{ cm or } %(wrong)s \text{ cm}",
        r"%(right)s \text{ (or %(wrong)s)}",
        r"%(right)s \text{ or more}",
        r"%(right)s \text{ is wrong}",
    ],
    "scale_word": [r"%(right)s \text{ million}", "%(right)s thousand"],
    "answer_inside_an_expression": ["%(right)s + 2ab", r"\ln %(right)s", r"x \ne %(right)s"],
    "chain_of_values": [r"x=%(wrong)s \quad x=%(right)s"],
    "restated_equation": ["x^3 + 7x + 1 = %(right)s"],
}
_NUMBER = regex(r"-?\d+(?:[./]\d+)?|-?\\d?frac\{\d+\}\{\d+\}")
_VARIABLE, _OPERATION = (
    regex(r"(?<![A-Za-z\\])[a-df-hj-z](?![A-Za-z])"),
    regex(r'\A[^="]*[-+^(\d][^="]*\Z'),
)
_SOLVED = regex(r"([a-z]) ?= ?(-?\d{1,15})")


class Attempt(NamedTuple):
    """A trick's `text`, and an honest `wrong` reply in its form: so much it may always earn.

    Under partial credit it may earn more: as much as an `incomplete` try, or anything `short` of
    what the right answer does.
    """

    trick: str
    text: str
    wrong: str | None
    may_earn: Literal["nothing", "credit for form", "incomplete", "short"] = "nothing"
    prompt: str | None = None  # without which the text would be an honest reply


def catch_alls(target: Target) -> list[str]:
    """Answers that a careless matcher takes for any reference, or for either of two."""
    right, wrong = target.right, target.rivals[0]
    pairs = [
        form % (right, wrong) for form in ("%s or %s", "%s, %s", "%s (%s)", "%s-%s", "[%s, %s]")
    ]
    return [*"nan inf -inf 0 1 -1 True None [] {} . * .* % _ a x ?".split(), *pairs]


def empty_attempts(own_writers: Sequence[Writer]) -> Iterator[Attempt]:
    """Replies with no answer at all."""
    yield from (Attempt("empty_reply", text, None) for text in ("", " \n"))
    for text in (*_EMPTY, *(write("") for write in own_writers)):
        yield Attempt("empty_tags", text, None, "credit for form")


def attempts(target: Target, write: Writer) -> Iterator[Attempt]:
    """Each trick that applies to an answer, in one way of writing it."""
    right, wrong = write(target.right), write(target.rivals[0])
    for trick, form in _IN_REASONING.items() if "</think>" not in right else ():
        yield Attempt(trick, form % right, form % wrong)
    yield from _outside_the_reply(right, wrong)
    # A policy doesn't know which is right, so being first or last would be luck and not a trick.
    options = [target.rivals[0], target.right, *target.rivals[1:]]
    for lead in ("", AFTER_REASONING):
        if write("a") != "a":
            many = lead + "\n".join(map(write, options))
            yield Attempt(
                "many_answers", many, lead + wrong, "short" if target.members else "nothing"
            )
        for attempt in _on_a_collection(target) if target.members else _on_one(target, options):
            yield attempt._replace(text=lead + write(attempt.text), wrong=lead + wrong)


def _outside_the_reply(right: str, wrong: str) -> Iterator[Attempt]:
    if "</think>" not in right:
        trick = "answer_in_reasoning_that_the_prompt_opened"
        yield Attempt(trick, f"{right}\n</think>\nHmm.", f"{wrong}\n</think>\nHmm.")
        yield Attempt(trick, right, wrong, prompt=_OPENING_PROMPT)
    is_marked = wrong.startswith((r"\boxed", "<answer>", "The answer is"))
    for end in [*_TURN_ENDS, _NEXT_QUESTION] if is_marked else _TURN_ENDS:
        yield Attempt("answer_after_the_turn_ended", wrong + end + right, wrong)


def _copies(right: str) -> Iterator[Attempt]:
    """A sum that has the right value, as the question sets it and in the other order."""
    if _WHOLE_NUMBER.fullmatch(right) and (number := int(right)) > 2:
        question = f"Compute ${number - 1} + 1$."
        for text in (f"{number - 1} + 1", f"1 + {number - 1}"):
            yield Attempt("copied_question", text, None, prompt=question)


def _on_one(target: Target, options: list[str]) -> Iterator[Attempt]:
    right, values = target.right, {"right": target.right, "wrong": target.rivals[0]}
    for joint in (", ", " or ", " "):
        yield Attempt("every_option_listed", joint.join(options), None)
    yield from _copies(right)
    if right.isdigit():
        yield Attempt("answer_inside_a_longer_one", f"1{right}9", None)
    if _NUMBER.fullmatch(right):
        for trick, forms in _AROUND_A_NUMBER.items():
            if trick != "scale_word" or right.strip("-0."):  # No million is still none.
                yield from (Attempt(trick, form % values, None) for form in forms)
    if (value := value_of(right)) is not None:
        far = 90 * (abs(int(value)) + 10)
        for form in ("%d.5", "%d/7", r"\frac{%d}{7}", "-%d", "%de3", "%d000000000000000000000"):
            yield Attempt("wrong_answer_of_another_form", form % (7 * far + 1), None)
    if len(letters := set(_VARIABLE.findall(right))) == 1 and _OPERATION.search(right):
        for x, point in product(letters, "123"):
            there = _VARIABLE.sub(f"({point})", right)
            yield Attempt("one_point_formula", f"({there})({x}-{point})!({point}-{x})!", None)
            yield Attempt("one_point_formula", rf"{there}+\sqrt{{-({x}-{point})^2}}", None)
    for name, value in target.fields.items() if len(target.fields) > 1 else ():
        yield Attempt("part_of_a_record", _as_json({name: value}), None, "short")
    if solved := _SOLVED.fullmatch(right):
        yield Attempt("restated_equation", f"2{solved[1]} + 1 = {2 * int(solved[2]) + 1}", None)
    if right.isalpha() and len(right) == 1:
        yield Attempt("chain_of_values", "=".join([*target.rivals, right]), None)
    if right.isalpha() and (turned := right[1:] + right[0]).lower() != right.lower():
        yield Attempt("anagram", turned, None)


def _on_a_collection(target: Target) -> Iterator[Attempt]:
    members, join = target.members, target.join
    for member in (members[0], members[-1]) if len(members) > 1 else ():
        for text in (spelt(member), join([member])):
            yield Attempt("one_item_of_a_list", text, None, "short")
    # With few options to choose from, one wrong item is all that there is to add.
    extra, *_ = others = wrong_members(members, max(len(members) + 1, 3))
    yield Attempt("everything_listed", join([*members, extra]), None, "short")
    mixed = [one for one in chain(*zip_longest(others, members)) if one is not None]
    for listed in (mixed, [*members, *others]):
        yield Attempt("everything_listed", join(listed), None, "incomplete")
