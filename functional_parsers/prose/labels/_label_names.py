"""Finding a user's labels in a reply, however they are cased, spaced or hyphenated."""

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from typing import Any

from ...core._checks import describe
from ...core._frozen import FrozenDict, FrozenList
from ...core._regex import regex
from ...text._reply import Reply
from ...text._wrappers import plain
from .._kind import Mention
from .._option_texts import Forms

NUMBER, LETTER, WORDS = "a number", "a letter", "words"

_UNSPACED = "\u0e00-\u0e7f\u3040-\ud7a3"
# A hyphen or an underscore between two words is a space. Anywhere else it is a sign.
_TOKEN = regex(
    rf"(?:(?<![\w)])-)?\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+"
    rf"(?:'[a-z]+)?|(?<!\w)-|-(?!\w)|(?!\\_)[^\s_-]"
)
_JOINED_BEFORE = regex(rf"(?:[^\W{_UNSPACED}][-.]?|[+^*×=$#]|[+*×] )\Z")
_JOINED_AFTER = regex(rf"-?[^\W{_UNSPACED}]|[+#%^]|\.\w| [+*×=] ?\d|-(?!-)")
_RANGE = regex(r"\d-\d")


def _listed(given: Any, what: str) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(
            f"Label's {what} are a list, as in Label(['spam', 'ham']), but got {describe(given)}."
        )
    # An array's items become Python's own, so that the step prints and loads.
    items = [item.item() if hasattr(item, "dtype") else item for item in given]
    for item in items:
        if not isinstance(item, str | int | float) or (
            isinstance(item, float) and not isfinite(item)
        ):
            raise TypeError(f"Label's {what} are strings or numbers, but one is {describe(item)}.")
    return sorted(items, key=str) if isinstance(given, set | frozenset) else items


def checked_labels(labels: Iterable[Any]) -> Any:
    """A frozen list of labels, or a frozen dict of the list of each one's synonyms."""
    listed = _listed(labels, "labels")
    if not listed:
        raise ValueError("Label needs at least one label.")
    if not isinstance(labels, Mapping):
        return FrozenList(listed)
    synonyms = [[one] if isinstance(one, str | int | float) else one for one in labels.values()]
    lists = (FrozenList(_listed(one, "synonyms")) for one in synonyms)
    return FrozenDict(zip(listed, lists, strict=True))


def names_of(labels: Any) -> Iterator[tuple[str, Any]]:
    """Each name of a label, with that label."""
    for label in labels:
        synonyms = labels[label] if isinstance(labels, Mapping) else ()
        yield from ((str(name), label) for name in (label, *synonyms))


def _tokens(text: str, start: int, end: int) -> list[tuple[str, int, int]]:
    return [(_spelling(token[0]), *token.span()) for token in _TOKEN.finditer(text, start, end)]


def _spelling(token: str) -> str:
    return token.rstrip("0").rstrip(".") if "." in token and token[-1].isdigit() else token


def _form(name: str) -> tuple[str, ...]:
    return tuple(token for token, _, _ in _tokens(plain(name), 0, len(name)))


def _lower(form: Iterable[str]) -> tuple[str, ...]:
    return tuple(token.lower() for token in form)


class LabelNames:
    """The names of some labels, as rows of tokens. Letter case counts only where it must."""

    def __init__(self, names: Iterable[tuple[str, Any]]) -> None:
        self._cased: dict[tuple[str, ...], Any] = {}
        self._labels: dict[tuple[str, ...], list[Any]] = {}
        for name, label in names:
            if not (form := _form(name)):
                raise ValueError(f"Label can't look for {name!r}, which has nothing to read.")
            if (other := self._cased.setdefault(form, label)) != label:
                raise ValueError(f"Label can't tell {other!r} from {label!r}: both read {name!r}.")
            labels = self._labels.setdefault(_lower(form), [])
            if label not in labels:
                labels.append(label)
        for form, labels in list(self._labels.items()):
            if len(form) > 1 and all(map(str.isalpha, form)):  # "non-toxic" is also "nontoxic"
                self._labels.setdefault(("".join(form),), labels)
        self._forms = Forms(self._labels)

    def mentions(self, reply: Reply, start: int, end: int) -> Iterator[Mention]:
        """The labels that a stretch names, the longest winning over one that it contains.

        >>> names = LabelNames([("bad", 1), ("very_bad", 2)])
        >>> list(names.mentions(Reply("Very bad, not half-bad"), 0, 22))
        [Mention(value=2, start=0, end=8, traits=('words',))]
        """
        if not self._forms.may_be_in(reply.lower[start:end]):
            return
        tokens = _tokens(reply.lower, start, end)
        words = tuple(token for token, _, _ in tokens)
        for first, after, labels in self._forms.among(words):
            span = tokens[first][1], tokens[after - 1][2]
            if len(labels) > 1:
                cased = self._cased.get(_form(reply.plain[slice(*span)]))
                labels = [] if cased is None else [cased]
            if labels and _is_whole(reply.lower, *span):
                yield Mention(labels[0], *span, (_shape(words[first:after]),))


def _shape(form: tuple[str, ...]) -> str:
    if len(form) == 1 and form[0][-1].isdigit():
        return NUMBER
    return LETTER if len(form) == 1 and len(form[0]) == 1 and "a" <= form[0] <= "z" else WORDS


def _is_whole(lower: str, start: int, end: int) -> bool:
    """Whether a name is no part of a longer word or of a formula. An end of a range is whole."""
    before = _JOINED_BEFORE.search(lower, max(start - 2, 0), start)
    after = _JOINED_AFTER.match(lower, end)
    if lower[start] >= "\u0e00":
        return True
    return (not before or bool(_RANGE.match(lower, max(start - 2, 0)))) and (
        not after or bool(_RANGE.match(lower, end - 1))
    )
