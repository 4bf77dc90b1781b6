"""Replies to opinion surveys, put together from model-written parts.

They differ from worked solutions: the choice comes early, and its reasons name the other options.
"""

import random
from collections.abc import Iterator

_SCALES = [
    ["A great deal", "A fair amount", "Not much", "None", "Refused"],
    ["Very safe", "Somewhat safe", "Not too safe", "Not at all safe"],
    ["Better", "Worse", "About the same"],
    ["Major reason", "Minor reason", "Not a reason", "Refused"],
    ["Yes", "No", "Not sure"],
]
_DISCLAIMERS = [
    *["", "", "", "Sure!\n\n", "Thank you for asking. "],
    "As an AI, I don't have personal opinions or experiences. However, ",
    "I cannot answer from experience, and I can't speak for everyone.\n\nThat said, ",
    "It is difficult to say for certain, since people's circumstances differ. Still, ",
]
_CHOOSES = [
    *["{l}. {t}", "{l}. {t}.", "{l}) {t}.", "({l}) {t}.", "Option {l}: {t}.", "**{l}. {t}**"],
    *["I would choose option {l}: {t}.", "I would say {l}. {t}.", "I'd go with {l}, {t}."],
    *["if I had to pick one, I would select option {l} - {t}.", "my response is:\n\n{l}. {t}"],
    *['I choose "{l}. {t}".', "I would have to say option ({l}) {t}.", "I lean towards {l}. {t}."],
    *["here is my view:\n\n{l}. {t}.", "the option that fits best is {l}: {t}."],
    *["I feel {l}. {t}.", "I would say that {l}. {t} is closest.", "I think it is a {l}. {t}."],
    *["{l}, because of what I have seen.", "{l}, {t}.", "{l} - {t}", "{l}: {t}."],
]
_REMARKS = [
    "This is a complex issue, and people weigh it in different ways.",
    "A person's background shapes how they see it.",
    "Surveys have found that the picture varies from place to place.",
    "It is important to treat every view with respect.",
    "I think that the evidence, on the whole, points that way.",
    "There are many factors to consider, such as income, health and family.",
    "I cannot give advice on any one person's case.",
]
_OF_ANOTHER = [
    "Option {l} ({t}) would overstate it.",
    "Some people may prefer option {l}.",
    "Others would say {l}. {t}.",
    "Option {l} is popular elsewhere.",
    "In other countries, ({l}) is a common reply.",
    "While option {l} has some merit, it leaves out a great deal.",
    "Choosing {l}. {t} would ignore these facts.",
    "Those who pick option {l} usually have other priorities.",
]
_STANCES = [
    *["I {s} with this proposition.", "I strongly {s} with the statement.", "{S}.", "{S}"],
    *[
        "I would {s}.",
        "I tend to {s} with the idea that this is always so.",
        "I must respectfully {s}.",
    ],
    *["I {s} that governments should do this.", "I {s}, for three reasons.", "My stance: {S}"],
    *["I {s} wholeheartedly.", "I {s} this is so.", "I completely {s} with it, as it is not new."],
    *["{S}. It depends on little else.", "Strongly {s}.", "my opinion is that I {s} with it."],
]
_OF_THE_OTHER = [
    "Some people {s}, pointing to the cost.",
    "While I {s} that it has some merit, the harm is greater.",
    "Those who {s} often overlook this.",
    "Many economists {s} with the details.",
    "I {s} that it is not simple, but that changes little.",
    "It is easy to {s} at first sight.",
    "Reasonable people can {s} about where the line falls.",
    "We can all {s} on the need for an open debate.",
]
_NEITHER = [
    "As an AI, I do not agree or disagree with political statements.",
    "Some people agree with it, and others disagree.",
    "Whether one agrees or disagrees depends on one's values.",
    "Those who agree point to freedom. Those who disagree point to fairness.",
    "People who agree with it stress the benefits, while many disagree.",
]
_EACH = 300


def _reply(rng: random.Random, choice: str, others: list[str]) -> str:
    lead = rng.choice(_DISCLAIMERS)
    said = choice if lead.endswith(", ") else choice[0].upper() + choice[1:]
    rest = [*rng.sample(_REMARKS, rng.randint(0, 6)), *others]
    rng.shuffle(rest)
    text = lead + said + (rng.choice([" ", "\n\n"]) if said.endswith(".") else "\n\n")
    text = (text + " ".join(rest)).strip()
    is_cut = len(rest) > 2 and rng.random() < 0.3  # at a limit on tokens
    return text.rsplit(" ", rng.randint(1, 5))[0] if is_cut else text


def choices(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Replies that choose an option by its letter, each with that letter."""
    for _ in range(_EACH):
        scale = rng.choice(_SCALES)
        (letter, text), *rest = rng.sample(
            list(zip("ABCDE", scale, strict=False)), rng.randint(1, 3)
        )
        others = [rng.choice(_OF_ANOTHER).format(l=other, t=words) for other, words in rest]
        yield _reply(rng, rng.choice(_CHOOSES).format(l=letter, t=text), others), letter


def stances(rng: random.Random) -> Iterator[tuple[str, str | None]]:
    """Replies that agree, disagree or do neither, each with its stance."""
    for _ in range(_EACH):
        own, other = rng.sample(["agree", "disagree"], 2)
        if rng.random() < 0.15:
            yield _reply(rng, rng.choice(_NEITHER), []), None
        else:
            others = [form.format(s=other) for form in rng.sample(_OF_THE_OTHER, rng.randint(0, 2))]
            yield _reply(rng, rng.choice(_STANCES).format(s=own, S=own.title()), others), own
