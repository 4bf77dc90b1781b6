"""Altering a real reply into one of a kind that the real ones lack."""

import random
import re
from collections.abc import Callable

_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+|(?<=\d[.!?]) +(?=[A-Z])(?<!\n\d\. )|\s*\n\s*")
_CONNECTIVE = re.compile(r"(?:Therefore|Thus|So|Hence),? ")


def _split_last(text: str) -> tuple[str, str]:
    """All but the last sentence, and that sentence."""
    ends = list(_SENTENCE_END.finditer(text))
    return (text[: ends[-1].start()], text[ends[-1].end() :]) if ends else ("", text)


def _where(label: str, sentence: str) -> re.Match[str] | None:
    """The label in a sentence, if it is there just once."""
    found = list(re.finditer(rf"(?<![\d.,]){re.escape(label)}(?![\d]|[.,]\d)", sentence))
    return found[0] if len(found) == 1 else None


Variant = tuple[str, str | None] | None  # a text and its label


def cut_at_a_word(text: str, label: str, rng: random.Random) -> Variant:
    spaces = [m.start() for m in re.finditer(r"(?<=[^\s.!?]) +\S", _split_last(text)[0])]
    spaces = [at for at in spaces if at > len(text) * 0.3]
    return (text[: rng.choice(spaces)], None) if spaces else None


def cut_between_words(text: str, label: str, rng: random.Random) -> Variant:
    spaces = [
        m.start() for m in re.finditer(r"(?<=[a-z]) [a-z]", text) if m.start() > len(text) / 2
    ]
    return (text[: rng.choice(spaces)], None) if spaces else None


def cut_anywhere(text: str, label: str, rng: random.Random) -> Variant:
    places = [m.end() for m in re.finditer(r"[^\s.!?](?! *[\n.!?])", _split_last(text)[0] + "\n")]
    places = [at for at in places if at > len(text) * 0.3]
    return (text[: rng.choice(places)], None) if places else None


def answer_first(text: str, label: str, rng: random.Random) -> Variant:
    """The answer alone on the first line, and the last sentence gone."""
    dress = rng.choice(["{}\n\n", "{}\n\n", "{}\n", "**{}**\n\n"])
    return dress.format(label) + _split_last(text)[0], label


def conclusion_first(text: str, label: str, rng: random.Random) -> Variant:
    working, last = _split_last(text)
    if not (lead := _CONNECTIVE.match(last)) or not _where(label, last) or "=" in last:
        return None
    last = last[lead.end()].upper() + last[lead.end() + 1 :]
    bridges = ["Here's why:", "**Explanation:**", "Here is how I got it.", "### Reasoning"]
    if rng.random() < 0.6 and (at := _where(label, last)):
        last, bridges = f"{last[: at.start()]}**{label}**{last[at.end() :]}", [*bridges, "", ""]
    return f"{last}\n\n{rng.choice(bridges)}\n{working}", label


_AFTERWORDS = [
    "Let me verify: {n} + {a} = {sum} ✓",
    "**Check:** {a} × {n} = {product}, which matches.",
    "### Verification\n- {sum} - {a} = {n}\n- {product} / {n} = {a} ✅",
    "To double-check, {n} * {a} = {product}. This is correct.",
    "We can verify this by working backwards: {n} + {a} = {sum}, as required.",
    "(Check: {n} + {a} = {sum}.)",
    "Quick sanity check: {product} + {a} = {other}. Yes.",
    "Let's check:\n{a}({n}) + {a}\n= {product} + {a}\n= {other}\nIt works.",
    "Plugging {n} back in gives {other}, which is right.",
    "Note that this assumes all {a} are the same.",
    "*Note: if there were {a} more, it would be {sum}.*",
    "(This took {a} steps.)",
    "If you meant {a} instead, the result would be {product}.",
    "Let me know if you'd like to see it for {a} as well!",
    "Would you like {a} more practice problems?",
    "I hope this helps! 😊",
]


def without_its_statement(text: str, label: str, rng: random.Random) -> Variant:
    """Without the sentences that name the answer, so that the ranking must find it."""
    sentences = re.split(r"(?<=[.。\n])(?![\d.])", text)
    kept = [one for one in sentences if not re.search(r"(?i)answer|correct|答案|正确", one)]
    return ("".join(kept).strip(), label) if len(kept) < len(sentences) else None


def in_chat_style(text: str, label: str, rng: random.Random) -> Variant:
    """With the answer in bold or a display, and a check, a note or a pleasantry after it."""
    working, last = _split_last(text)
    if not (at := _where(label, last)) or not label.isdecimal():
        return None
    dress = rng.choice(["{}", "{}", "{}", "**{}**", "**{}**", r"\({}\)"])
    last = last[: at.start()] + dress.format(label) + last[at.end() :]
    n, a = int(label), rng.randint(2, 12)
    after = rng.choice(_AFTERWORDS).format(n=n, a=a, sum=n + a, product=n * a, other=n * a + a)
    heading = rng.choice(["\n", "\n\n", "\n\n", "\n\n### Conclusion\n", "\n\n---\n\n**Result:**\n"])
    return f"{working}{heading}{last}\n\n{after}".strip(), label


_REASONS = [
    ", since each one is {a}.",
    ", because there are {a} in each of the {b} groups.",
    " because the rest is {a}.",
    ", which is {a} more than before.",
    ", as the other {a} are not counted.",
    ", when n = {a}.",
    ", assuming that the rate is {a}.",
    " ({a} of them are new).",
    ", not {a}.",
    *(f" {word} {{a}} items." for word in ("for", "in", "with", "from", "to", "on")),
    *(f" to {verb} {{a}} boxes." for verb in ("fill", "make")),
    *(f" {word} {{a}} days." for word in ("for", "over", "after", "every")),
]
_SETTINGS = [
    "After {a} days, ",
    "Since there are {a} groups, ",
    "If the rate is {a}, ",
    "With {a} each, ",
]


def with_a_clause(text: str, label: str, rng: random.Random) -> Variant:
    """With other numbers before or after the answer, in clauses that only support it."""
    working, last = _split_last(text)
    if not _where(label, last) or not last.endswith("."):
        return None
    last = _CONNECTIVE.sub("", last) if rng.random() < 0.5 else last
    if rng.random() < 0.7 or _CONNECTIVE.match(last):
        before, after = "", rng.choice(_REASONS)
    else:
        before, after = rng.choice(_SETTINGS), "."
    a, b = rng.sample([n for n in range(2, 30) if str(n) != label], 2)
    last = before.format(a=a) + last[:-1] + after.format(a=a, b=b)
    return f"{rng.choice([working, ''])}\n{last}".strip(), label


_LEAD_INS = ["", "", "All told, ", "Putting it together ", "In short ", "And with that ", "OK so "]
_MARKERS = ["Answer: ", "**Answer:** ", "Final answer: ", "the final numerical answer: "]


def with_a_lead_in(text: str, label: str, rng: random.Random) -> Variant:
    """With harmless words and a marker before the last sentence, which may have a clause added."""
    if rng.random() < 0.5 and (longer := with_a_clause(text, label, rng)):
        text = longer[0]
    working, last = _split_last(text)
    is_an_item = re.match(r"\d+[.)] ", last)  # whose number would become the stated answer
    if not _where(label, last) or "nswer" in text or is_an_item:
        return None
    lead = rng.choice(_LEAD_INS) + rng.choice(_MARKERS)
    return f"{working}\n\n{lead}{_CONNECTIVE.sub('', last)}".strip(), label


def only_its_end(text: str, label: str, rng: random.Random) -> Variant:
    """The last sentence, at times with the one before it and a check."""
    working, last = _split_last(text)
    if not working or not _where(label, last):
        return None
    if not label.isdecimal() or rng.random() < 0.6:
        return _CONNECTIVE.sub("", last), label
    return in_chat_style(f"{rng.choice([_split_last(working)[1], ''])}\n{last}".strip(), label, rng)


def without_its_stop(text: str, label: str, rng: random.Random) -> Variant:
    working, last = _split_last(text)
    is_plainly_last = not working or _CONNECTIVE.match(last)
    return (text[:-1], label) if text.endswith(".") and is_plainly_last else None


def with_no_number(text: str, label: str, rng: random.Random) -> Variant:
    """With a hedge, an expression or a list in place of the answer."""
    _, last = _split_last(text)
    if not (at := _where(label, last)) or not label.isdecimal():
        return None
    other = int(label) + rng.randint(1, 9)
    more = rng.choice([f" or {other}", f" or {other}", f" to {other}", "√3", r"\pi", "x + 1"])
    end = len(text) - len(last) + at.end()
    return text[:end] + more + text[end:], None


NAMES = "amber beige coral green indigo khaki lilac olive scarlet teal violet white".split()
_LONE_NUMBER = re.compile(r"(?<![\w.,/^$-])(?<!\n)\d+(?=[.,:)]?(?:\s|\Z)|\*\*)(?! [-+*/×=])")


def with_names(text: str, label: str, rng: random.Random) -> Variant:
    """With names in place of its last few numbers, if the answer is the last word of a clause."""
    numbers = list(dict.fromkeys(reversed(_LONE_NUMBER.findall(text))))
    name_of = dict(zip(numbers, rng.sample(NAMES, len(NAMES)), strict=False))
    named = _LONE_NUMBER.sub(lambda number: name_of.get(number[0], number[0]), text)
    is_apt = label in name_of and re.search(rf"{name_of[label]}(?:[.,*]|\Z)", named[-200:])
    return (named, name_of[label]) if is_apt else None


# How each variant is made, and how much it counts beside a real reply.
VARIANTS: dict[str, tuple[Callable[[str, str, random.Random], Variant], float]] = {
    "cut off between words": (cut_between_words, 0.2),
    "cut off at a space": (cut_at_a_word, 0.1),
    "cut off anywhere": (cut_anywhere, 0.02),
    "answer first": (answer_first, 0.3),
    "conclusion first": (conclusion_first, 0.2),
    "chat style": (in_chat_style, 0.2),
    "with a clause": (with_a_clause, 0.3),
    "with a lead-in": (with_a_lead_in, 0.2),
    "only its end": (only_its_end, 0.1),
    "no full stop": (without_its_stop, 0.15),
    "no statement": (without_its_statement, 0.5),
    "no number": (with_no_number, 0.1),
}
