"""A text's formulas, each read whole: where maths begins and ends among the words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core._regex import regex
from ..text._lexicon import CLASS_OF, listed, phrase, terms, word
from ..text._reply import Reply

_FUNCTIONS, _GREEK = terms("written function"), terms("greek")
_TOKEN = regex(
    r"""(?P<number>\d{1,3}(?:(?:,|\{,\}|,\\!)\d{3}(?!\d))+(?:\.\d+)?
                 | \d+(?:\.\d+)? | (?<![\w.])\.\d+)
      | (?P<equals>(?:[=≈≡]|\\(?:approx|equiv)\b)(?<![<>!]=))
      | (?P<parts>[,;⇒→] | [-=]> | \\(?:implies|[rR]ightarrow|therefore|iff)\b
                | (?<=\s)[-–—](?=(?:\s+a)?\s+[a-z]{2,}\ [a-z]))
      | (?P<opens>[({\[⌊⌈⟨]|\\\{|\\begin\{\w+\*?\}) | (?P<closes>[)}\]⌋⌉⟩]|\\\}|\\end\{\w+\*?\})
      | (?P<joins>[<>!]= | [-–+*/^_×÷·⋅±<>≤≥≠∪∩∈] | (?<=\d):(?=\d)
                | \\(?:times|cdot|div|pm|cup|[lg]eq?)\b)
      | (?P<sign>\\[A-Za-z]+ | \\\\ | [α-ωΓ-Ω√∛∞∫∅ℝℤ°%|²³¹⁰-ₜ¼-¾⅐-⅞]
               | (?<=[\d)a-z])!(?!\s*\Z) | (?<=[a-z])'(?![a-z]))
      | (?P<word>[A-Za-zÀ-ÖØ-öø-ſ]+(?:'[a-z]+)?) | (?P<other>[^\s&])""",
    re.VERBOSE,
)
_TOUCHES_BEFORE = regex(r"(?:[\d){}]|[_^*/=] *|[-+] +)\Z")
_TOUCHES_AFTER, _AS_A_UNIT = regex(r"[\d^_*/=(]| +[+*/=^]"), regex(r"[\d)}] +\Z")
_AS_AN_OPERAND = regex(r"(?:\d|[\^*/=] *|[-+] +)\Z")
_SIGNS, _ASIDE = ("-", "–", "±", "\\pm"), regex(r"(?<!\S)\(")
# Letters that are set as maths are variables. A price's dollar sign sets nothing.
_SET = regex(r"\$\$?[^$\n]{1,400}(?<! )\$(?!\d)|\\[(\[](?:(?!\\[(\[]).){1,400}?\\[)\]]")
_AS_TEXT = regex(r"\\(?:text|math|mbox|operator)\w{0,6}\{[^{}]{0,80}\Z")
_DIFFERENTIAL = regex("d[A-Za-z]")
_WORD_FOLLOWS = regex(r" +(?:[a-zß-öø-ſ]{2}|\d)")
_WORKED_ON = regex(rf" *(?:{listed('power')}|(?:{listed('operator')}|{word('of')}) +[-\d\\(])")
_WORKS_ON = regex(
    rf"(?:{listed('function')}|[\d)}}] +(?:{listed('operator')}|{word('of')})"
    rf"|{phrase('bound before')}) *\Z"
)


class Term(NamedTuple):
    """One side of an equation, or a formula that stands alone."""

    start: int
    end: int
    is_whole: bool


def chains(reply: Reply, start: int, end: int) -> Iterator[list[Term]]:
    r"""The formulas between two positions, each as the terms that its equals signs join.

    >>> text = r"So z = (2 + i)(3 - i) = 7 + i, in [0, \infty) (see width * 2)."
    >>> found = chains(Reply(text), 0, len(text))
    >>> [[text[term.start : term.end] for term in chain if term.is_whole] for chain in found]
    [['z', '(2 + i)(3 - i)', '7 + i'], ['[0, \\infty)'], []]
    """
    run: list[re.Match[str]] = []
    is_integral = False
    for token in _TOKEN.finditer(reply.plain, start, end):
        kind = token.lastgroup
        is_its_end = is_integral and _DIFFERENTIAL.fullmatch(token[0])
        if kind != "other" and (kind != "word" or is_its_end or _is_maths(reply, token, start)):
            run.append(token)
            is_integral = not is_its_end and (is_integral or token[0] in ("∫", "\\int"))
        elif run:
            yield from _in_run(reply, run)
            run, is_integral = [], False
    yield from _in_run(reply, run)


def _is_maths(reply: Reply, token: re.Match[str], start: int) -> bool:
    """Whether some letters are a function or variables, and no word."""
    letters, (at, end) = token[0], token.span()
    if not letters.isascii():
        return False
    plain, near = reply.plain, max(at - 3, start)
    if letters in _FUNCTIONS or (letters in _GREEK and not _WORD_FOLLOWS.match(plain, end)):
        return True
    if len(letters) == 1:
        is_a_word = letters in "aAI" and _WORD_FOLLOWS.match(plain, end) and reply.raw[end] == " "
        return not is_a_word or bool(_AS_AN_OPERAND.search(plain, near, at))
    if len(letters) > 3 or "'" in letters:
        return False
    if letters.lower() in CLASS_OF:
        return plain[at - 1 : at].isdigit() and _is_set_as_maths(reply, at)
    touches = _TOUCHES_BEFORE.search(plain, near, at) or _TOUCHES_AFTER.match(plain, end)
    return bool(touches and not _AS_A_UNIT.search(plain, near, at)) or _is_set_as_maths(reply, at)


def _is_set_as_maths(reply: Reply, at: int) -> bool:
    line = max(reply.raw.rfind("\n", max(at - 800, 0), at) + 1, at - 800)
    is_set = any(one.start() < at < one.end() for one in _SET.finditer(reply.raw, line, at + 400))
    return is_set and not _AS_TEXT.search(reply.raw, max(line, at - 100), at)


def _in_run(reply: Reply, run: list[re.Match[str]]) -> Iterator[list[Term]]:
    """The chains in a stretch of maths. A bracket that holds words is no part of one."""
    stray, depth, first = _unpaired(run), 0, 0
    chain: list[Term] = []
    for index, kind in enumerate([*(token.lastgroup for token in run), "parts"]):
        if index not in stray:
            depth += (kind == "opens") - (kind == "closes")
            if depth or kind not in ("equals", "parts"):
                continue
        if first < index:
            chain.append(_term(reply, run, first, index, stray))
        first = index + 1
        if chain and kind != "equals":
            yield chain
            chain = []


def _unpaired(run: list[re.Match[str]]) -> set[int]:
    opened, stray = [], set()
    for index, token in enumerate(run):
        if token.lastgroup == "opens":
            opened.append(index)
        elif token.lastgroup == "closes" and opened:
            opened.pop()
        elif token.lastgroup == "closes":
            stray.add(index)
    return stray.union(opened)


def _term(reply: Reply, run: list[re.Match[str]], first: int, stop: int, stray: set[int]) -> Term:
    """A term is a piece of something longer if an operator, a brace or a word works on it."""
    head, tail, plain = run[first], run[stop - 1], reply.plain
    start, end = head.start(), tail.end()
    is_a_piece = (
        tail.lastgroup == "joins"
        or head[0] in "*/^_×÷"
        or (head.lastgroup == "joins" and head[0] not in _SIGNS and reply.raw[head.end()] == " ")
        # "f(x and y)", unlike "5 (in all)"
        or (stop in stray and run[stop][0] != ")" and not _ASIDE.match(plain, run[stop].start()))
        or (first - 1 in stray and not _ASIDE.match(plain, run[first - 1].start()))
        or (plain[start - 1 : start].isalpha() and plain[start - 1].isascii())
        or _WORKED_ON.match(reply.lower, end)
        or _WORKS_ON.search(reply.lower, max(start - 20, 0), start)
    )
    return Term(start, end, not is_a_piece)
